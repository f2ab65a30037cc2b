import type { Notifier, WorldNotices } from "../client.js";
import type { Command } from "../commands.js";
import type { World } from "../world.js";
import { LocalWorld } from "./local-world.js";
import { bytesOf, type Engine, type FileBytes, loadEngine } from "./module.js";
import { ENTRY_KINDS, type Player, type RawEntry, Recording } from "./recording.js";

/** Worlds are saved at this many ticks apart as they are passed, so that scrubbing back is quick. */
const BOOKMARK_SPACING = 60;
/** Bytes. Past it, every other bookmark is dropped. */
const BOOKMARK_MEMORY = 2 ** 27;

/** One thing that happened before a step; see docs/replays.md. */
export interface Entry {
  kind: NonNullable<(typeof ENTRY_KINDS)[number]>;
  sender: number;
  command?: Command;
  /** Why it was refused, who joined, or why they left. */
  text?: string;
  to?: number;
  body?: number;
  payload?: Uint8Array;
}

export interface Replay extends World, Notifier<Pick<WorldNotices, "tick" | "event">> {
  readonly room: string | undefined;
  readonly started: Date | undefined;
  /** Under another than the engine's, play drifts between keyframes and is put right at each. */
  readonly physicsRevision: number;
  readonly firstTick: number;
  readonly lastTick: number;
  readonly sealed: boolean;
  /** How the file is damaged after `lastTick`, if it is. */
  readonly damage: string | undefined;
  /** Of `tick`. `checksum` is the simulated one. */
  readonly recordedChecksum: string;
  /** By issuer. The scene is 0 and the server 1. */
  readonly players: ReadonlyMap<number, Player>;
  /** How fast `frame` plays it: 1 is real time. It is 0 at first, and again at the end. */
  speed: number;
  /** Returns false if `budget` ms ran out first: call it again to go on. */
  seek(tick: number, budget?: number): boolean;
  /** What happened just before that tick. */
  entries(tick: number): Entry[];
  entryCount(tick: number): number;
  close(): void;
}

class ReplayWorld extends LocalWorld implements Replay {
  speed = 0;
  readonly room: string | undefined;
  readonly started: Date | undefined;
  readonly physicsRevision: number;
  readonly firstTick: number;
  readonly lastTick: number;
  readonly sealed: boolean;
  readonly damage: string | undefined;
  readonly players: ReadonlyMap<number, Player>;
  readonly #recording: Recording;
  readonly #bookmarks = new Map<number, Uint8Array>();
  #spacing = BOOKMARK_SPACING;

  constructor(engine: Engine, file: Uint8Array) {
    super(engine);
    const recording = (this.#recording = new Recording(engine, file));
    const { room, started, physicsRevision } = recording.header;
    this.room = room;
    this.started = started > 0 ? new Date(started) : undefined;
    this.physicsRevision = physicsRevision;
    ({ firstTick: this.firstTick, lastTick: this.lastTick, sealed: this.sealed, damage: this.damage, players: this.players } = recording);
    this.#load(this.firstTick);
  }

  get recordedChecksum(): string {
    return this.#recording.checksum(this.tick);
  }

  step(): void {
    if (this.tick < this.lastTick && this.#advance()) this.tellOfTick();
    else this.speed = 0;
  }

  seek(tick: number, budget = Infinity): boolean {
    const target = Math.min(Math.max(Math.round(tick) || 0, this.firstTick), this.lastTick);
    let start = this.firstTick;
    for (const saved of [...this.#recording.keyframes.keys(), ...this.#bookmarks.keys()]) if (saved <= target) start = Math.max(start, saved);
    if (this.tick > target || this.tick < start) this.#load(start);
    const deadline = performance.now() + budget;
    while (this.tick < target && this.#advance()) if (performance.now() > deadline) return this.tick === target;
    return true;
  }

  entries(tick: number): Entry[] {
    return this.#recording.entries(tick).flatMap((entry) => this.#spell(entry) ?? []);
  }

  entryCount(tick: number): number {
    return this.#recording.entryCount(tick);
  }

  #spell([number, sender, compact, text, , to, body, payload]: RawEntry): Entry | undefined {
    const kind = ENTRY_KINDS[number];
    if (!kind) return undefined;
    const entry: Entry = { kind, sender };
    if (compact.length > 0 && this.engine.giveBytes(compact).call("spell_command_plainly")) entry.command = this.engine.taken() as Command;
    if (text !== null) entry.text = text;
    if (kind === "message") return { ...entry, to, payload };
    return kind === "lent" ? { ...entry, to, body } : entry;
  }

  #load(tick: number): void {
    const saved = this.#recording.keyframes.get(tick) ?? this.#bookmarks.get(tick) ?? new Uint8Array();
    this.replaceWorld(this.engine.giveBytes(saved).require("world_load"));
  }

  /** Returns false if the world cannot step, which takes a replay that does not verify. */
  #advance(): boolean {
    const { engine, handle } = this;
    const next = this.tick + 1;
    for (const [kind, , command] of this.#recording.entries(next))
      if (ENTRY_KINDS[kind] === "applied" || ENTRY_KINDS[kind] === "refused") engine.giveBytes(command).call("world_apply", handle);
    if (!engine.call("world_step", handle)) return false;
    if (this.#recording.keyframes.has(next) && this.checksum !== this.recordedChecksum) this.#load(next);
    else if (next % this.#spacing === 0 && !this.#bookmarks.has(next)) this.#bookmark(next);
    return true;
  }

  #bookmark(tick: number): void {
    this.engine.call("world_save", this.handle);
    this.#bookmarks.set(tick, this.engine.outbox().slice());
    if ([...this.#bookmarks.values()].reduce((sum, saved) => sum + saved.length, 0) <= BOOKMARK_MEMORY) return;
    this.#spacing *= 2;
    for (const saved of this.#bookmarks.keys()) if (saved % this.#spacing !== 0) this.#bookmarks.delete(saved);
  }
}

/** Rejects with a TactusError if there is nothing to show. A file that is damaged later on opens up to there. */
export async function openReplay(file: FileBytes): Promise<Replay> {
  return new ReplayWorld(await loadEngine(), bytesOf(file));
}
