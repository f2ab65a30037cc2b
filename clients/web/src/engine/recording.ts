// A replay file, read whole so that any tick of it can be reached.
import { type Role, TactusError } from "../client.js";
import { unpack } from "../packing.js";
import { ROLES } from "../snapshots/numbers.js";
import { describe, type Engine } from "./module.js";

export const ENTRY_KINDS = [undefined, "applied", "refused", "rejected", "joined", "left", "message", "lent"] as const;

/** The command is in the compact spelling, and empty if there is none. */
export type RawEntry = [kind: number, sender: number, command: Uint8Array, text: string | null, role: number, to: number, body: number, payload: Uint8Array];

const KEYFRAME = 0;
const TICK = 1;
const END = 2;
type RawItem =
  | [kind: typeof KEYFRAME, tick: number, checksum: string, world: Uint8Array]
  | [kind: typeof TICK, tick: number, checksum: string, entries: RawEntry[]]
  | [kind: typeof END, tick: number, checksum: string, sealed: boolean];

export interface Player {
  name: string | undefined;
  role: Role;
}

export class Recording {
  readonly header: { room?: string; started: number; physicsRevision: number };
  /** Saved worlds, by tick. */
  readonly keyframes = new Map<number, Uint8Array>();
  readonly players = new Map<number, Player>();
  firstTick = 0;
  sealed = false;
  damage: string | undefined;
  /** From `firstTick` on. Entries stay packed, which takes a tenth of the memory. */
  readonly #ticks: { checksum: string; entryCount: number; item: Uint8Array | undefined }[] = [];

  constructor(engine: Engine, file: Uint8Array) {
    engine.unreadReplay = file;
    const reader = engine.require("replay_open");
    try {
      this.header = engine.taken() as Recording["header"];
      while (this.#readItem(engine, reader));
    } finally {
      engine.call("replay_close", reader);
    }
    if (this.#ticks.length === 0) throw new TactusError("damaged", `the replay is damaged: ${this.damage}`);
  }

  get lastTick(): number {
    return this.firstTick + this.#ticks.length - 1;
  }

  checksum(tick: number): string {
    return this.#ticks[tick - this.firstTick]?.checksum ?? "";
  }

  entryCount(tick: number): number {
    return this.#ticks[tick - this.firstTick]?.entryCount ?? 0;
  }

  entries(tick: number): RawEntry[] {
    const item = this.#ticks[tick - this.firstTick]?.item;
    return item ? ((unpack(item) as RawItem)[3] as RawEntry[]) : [];
  }

  /** Returns whether there may be more. */
  #readItem(engine: Engine, reader: number): boolean {
    if (!engine.call("replay_next", reader)) {
      this.damage = describe(engine.refusal());
      return false;
    }
    const bytes = engine.outbox().slice();
    const [kind, tick, checksum, content] = unpack(bytes) as RawItem;
    if (kind === END) {
      this.sealed = content;
    } else if (kind === TICK) {
      this.#ticks.push({ checksum, entryCount: content.length, item: content.length > 0 ? bytes : undefined });
      for (const [entryKind, sender, , text, role] of content)
        if (ENTRY_KINDS[entryKind] === "joined") this.players.set(sender, { name: text ?? undefined, role: (ROLES[role] ?? "player") as Role });
    } else if (kind === KEYFRAME) {
      this.keyframes.set(tick, content);
      if (this.#ticks.length > 0) return true;
      this.firstTick = tick;
      this.#ticks.push({ checksum, entryCount: 0, item: undefined });
    }
    return kind !== END;
  }
}
