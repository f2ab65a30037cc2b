import { checkInput } from "../checks.js";
import { type Answer, type Hit, type Notifier, type Playable, type Refusal, type Results, TactusError, type WorldNotices } from "../client.js";
import type { Command, Query } from "../commands.js";
import { IDS_PER_ISSUER, stampIds } from "../ids.js";
import { messageOf, packOrRefuse, unpackEach } from "../packing.js";
import { LocalWorld } from "./local-world.js";
import { bytesOf, type Engine, type FileBytes, loadEngine } from "./module.js";

/** That of a room's first client. The scene's own commands count ids of issuer 0. */
const ISSUER = 2;

/** A scene played with no server. Commands apply at once, whatever tick they ask for. */
export interface Sandbox extends Playable, Notifier<WorldNotices> {
  /** How fast `frame` steps it: 1 is real time, and 0 pauses. A step that fails is told as refused, and pauses it. */
  speed: number;
  step(): void;
}

class SceneWorld extends LocalWorld implements Sandbox {
  speed = 1;
  nextId = ISSUER * IDS_PER_ISSUER + 1;
  #scene: number;

  constructor(engine: Engine, document: Uint8Array) {
    super(engine);
    this.#scene = engine.giveBytes(document).require("scene_read");
    try {
      this.address = engine.require("scene_build", this.#scene);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  step(): void {
    const { engine, handle } = this;
    const isApplied = engine.call("scene_apply_due", this.#scene, handle);
    const refusals = unpackEach(engine.outbox()) as Refusal[];
    const isStepped = isApplied && engine.call("world_step", handle);
    if (isApplied && !isStepped) refusals.push(engine.refusal());
    if (isStepped) this.tellOfTick();
    else this.speed = 0;
    for (const refusal of refusals) this.listeners.tell("refused", refusal);
  }

  send(command: Command): Promise<Answer> {
    const { stamped, next } = stampIds(command, this.nextId);
    this.nextId = next;
    const made = this.#perform("world_apply", stamped) as number | Refusal;
    if (typeof made === "number") return Promise.resolve({ status: "ok", tick: this.tick + 1, ...(made ? { id: made } : {}) });
    this.listeners.tell("refused", { ...made, command });
    return Promise.resolve(made);
  }

  setInput(body: number, axes: readonly number[], buttons = 0): void {
    const outcome = checkInput(body, axes, buttons) ?? (this.#perform("world_apply", { op: "set_input", body, axes, buttons }) as number | Refusal);
    if (typeof outcome !== "number") this.listeners.tell("refused", outcome);
  }

  query(query: Query): Promise<Results> {
    const result = this.#perform("world_query", query) as { found: number; hits: Hit[] } | Refusal;
    return Promise.resolve("status" in result ? result : { status: "ok", tick: this.tick, ...result });
  }

  override close(): void {
    super.close();
    if (this.#scene !== 0) this.engine.call("scene_free", this.#scene);
    this.#scene = 0;
  }

  /** Returns what the call gives, or a refusal. */
  #perform(call: "world_apply" | "world_query", document: object): unknown {
    if (this.address === 0) return { status: "closed", message: "the sandbox has been closed" };
    const bytes = packOrRefuse(document);
    return bytes instanceof Uint8Array ? this.engine.giveBytes(bytes).read(call, this.address) : bytes;
  }
}

/** UTF-8, or UTF-16 as Windows tools save it, with a byte-order mark or without. */
function textOf(file: string | Uint8Array): string {
  if (typeof file === "string") return file.replace(/^\ufeff/, "");
  const encoding = file[0] === 0xff || file[1] === 0 ? "utf-16le" : file[0] === 0xfe || file[0] === 0 ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(file);
}

function documentOf(file: string | Uint8Array): Uint8Array {
  let scene: unknown;
  try {
    scene = JSON.parse(textOf(file));
  } catch (error) {
    throw new TactusError("invalid", `the scene is not JSON: ${messageOf(error)}`);
  }
  const document = packOrRefuse(scene);
  if (document instanceof Uint8Array) return document;
  throw new TactusError(document.status, document.message);
}

/** Takes a scene file. Rejects with a TactusError that names the place and the cause. */
export async function openSandbox(file: string | FileBytes): Promise<Sandbox> {
  return new SceneWorld(await loadEngine(), documentOf(typeof file === "string" ? file : bytesOf(file)));
}
