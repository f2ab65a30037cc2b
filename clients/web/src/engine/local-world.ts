import type { WorldEvent, WorldNotices } from "../client.js";
import { Listeners } from "../listeners.js";
import { blendPose, emptyFrame } from "../poses.js";
import { FLOATS_PER_POSE, type Frame } from "../world.js";
import { EngineWorld } from "./engine-world.js";

/** In one frame, at the usual speed. Time that is owed beyond them is dropped, so a slow machine plays slowly. */
const MOST_TICKS = 4;
/** In ms: a frame takes no further tick once it has spent this on them. */
const MOST_WORK = 25;
/** In m a tick, beyond what the top speed explains at 60 Hz: such a move is a teleport, and is not travelled. */
const LONGEST_MOVE = 9;

/** A world that is stepped here, in time with the frames that are asked of it. */
export abstract class LocalWorld extends EngineWorld {
  abstract speed: number;
  protected readonly listeners = new Listeners<WorldNotices>();
  readonly on = this.listeners.on.bind(this.listeners);
  protected address = 0;
  #before = emptyFrame();
  #shown = emptyFrame();
  #beforeTick = -1;
  /** The part of a tick that has passed since the last one. */
  #owed = 0;
  #drawnAt: number | undefined;

  abstract step(): void;

  frame(now = performance.now()): Frame {
    const elapsed = Math.max(now - (this.#drawnAt ?? now), 0);
    this.#drawnAt = now;
    this.#owed = Math.min(this.#owed + (elapsed * this.speed * this.tickRate) / 1000, MOST_TICKS * Math.max(this.speed, 1));
    for (const began = performance.now(); this.#owed >= 1 && this.speed > 0; this.#owed--) {
      if (performance.now() - began > MOST_WORK) this.#owed = 1;
      if (this.#owed < 2) {
        this.#before = this.readFrame(this.#before);
        this.#beforeTick = this.tick;
      }
      this.step();
      // A listener may have closed it.
      if (this.address === 0) return this.#shown;
    }
    this.#shown = this.readFrame(this.#shown);
    if (this.speed <= 0) this.#beforeTick = -1;
    else if (this.#beforeTick === this.tick - 1) this.#blendWithBefore(Math.min(this.#owed, 1));
    return this.#shown;
  }

  close(): void {
    this.replaceWorld(0);
  }

  protected replaceWorld(address: number): void {
    if (this.address !== 0) this.engine.call("world_destroy", this.address);
    this.address = address;
  }

  /** After a step. */
  protected tellOfTick(): void {
    const { tick, checksum } = this;
    const events = this.engine.read("world_events", this.handle) as Omit<WorldEvent, "tick" | "certainty">[];
    for (const event of events) this.listeners.tell("event", { ...event, tick, certainty: "confirmed" });
    this.listeners.tell("tick", { tick, checksum });
  }

  #blendWithBefore(share: number): void {
    const [before, shown] = [this.#before, this.#shown];
    for (let index = 0, earlier = 0; index < shown.count; index++) {
      const id = shown.ids[index] ?? 0;
      while (earlier < before.count && (before.ids[earlier] ?? 0) < id) earlier++;
      if (earlier === before.count || before.ids[earlier] !== id) continue;
      const [from, to] = [earlier * FLOATS_PER_POSE, index * FLOATS_PER_POSE];
      let move = 0;
      for (let axis = 0; axis < 3; axis++) move = Math.max(move, Math.abs((shown.poses[to + axis] ?? 0) - (before.poses[from + axis] ?? 0)));
      if (move < LONGEST_MOVE) blendPose(shown.poses, to, before.poses, from, shown.poses, to, share);
    }
  }
}
