import { type Command, OPS_THAT_TAKE_IDS } from "./commands.js";

/** The skeleton that a ragdoll has unless it lists bones. */
const HUMANOID_BONES = 14;

/** An id is its issuer times this, plus that issuer's counter. */
export const IDS_PER_ISSUER = 2 ** 32;

/** 0 for the scene, 1 for the server, and otherwise the client that made it. */
export function issuerOf(id: number): number {
  return Math.floor(id / IDS_PER_ISSUER);
}

/** Gives all that a command makes consecutive ids, and returns the one after them. It takes malformed commands too. */
export function stampIds(command: Command, first: number): { stamped: Command; next: number } {
  let next = first;
  const stamp = (item: Command): Command => {
    if (!OPS_THAT_TAKE_IDS.has(item?.op)) return item;
    const id = next;
    next += item.op === "spawn_ragdoll" ? 2 * (item.bones?.length || HUMANOID_BONES) - 1 : 1;
    return { ...item, id } as Command;
  };
  const isBatch = command?.op === "batch" && Array.isArray(command.commands);
  const stamped = isBatch ? { ...command, commands: command.commands.map(stamp) } : stamp(command);
  return { stamped, next };
}
