import type { Geometry, Value } from "../commands.js";
import { hashBody, hashDatum, hashJoint } from "./hashes.js";
import type { Description, GeometryMessage, Snapshot, Tie, Welcome } from "./messages.js";
import { PoseDecoder } from "./pose-decoder.js";
import { Trail } from "./trail.js";

const WORLD = 0;
/** Seconds of poses that are kept when nothing is being drawn. */
const LONGEST_TRAIL = 2;

export interface ViewBody {
  description: Description;
  trail: Trail;
  asleep: boolean;
  hash: number;
}

const geometryNames = ({ shapes }: Description): string[] =>
  shapes.flatMap((shape) => (shape.type === "geometry" ? [shape.geometry] : []));

/** The world as snapshots have told it. docs/snapshots.md gives the rules. */
export class View {
  tick = 0;
  checksum = "";
  /** Bit i says that the snapshot of `tick` - 1 - i was applied. */
  seen = 0;
  /** By rising id. */
  bodies = new Map<number, ViewBody>();
  readonly data = new Map<number, Map<string, Value>>();
  readonly joints = new Map<number, Tie>();
  readonly #shelf = new Map<string, GeometryMessage>();
  readonly #decoder: PoseDecoder;
  #dataHash = 0;
  #jointHash = 0;
  /** Of the last snapshot that left no change out. */
  #completeTick = 0;
  #shelfIsTidy = true;

  constructor(private readonly welcome: Welcome) {
    this.#decoder = new PoseDecoder(welcome.rotation_bits, welcome.tick_rate);
  }

  geometry(name: string): Geometry | undefined {
    return this.#shelf.get(name)?.shape;
  }

  shelve(geometry: GeometryMessage): void {
    this.#shelf.set(geometry.name, geometry);
    this.#shelfIsTidy = false;
  }

  /** A snapshot that is not is dropped, as if it were lost. */
  isReadyFor({ tick = 0, bodies = [] }: Snapshot): boolean {
    const isNews = tick > this.tick || this.checksum === "";
    return isNews && bodies.every((body) => geometryNames(body).every((name) => this.#shelf.has(name)));
  }

  /** Throws if the view is then not the one that the server meant. Poses before `shown` are dropped. */
  apply(snapshot: Snapshot, shown: number): void {
    const { tick = 0, base = 0, bodies = [] } = snapshot;
    this.#remove(base ? (snapshot.removed ?? []) : this.#clearForWhole(bodies));
    this.#describe(bodies);
    const carried = this.#takePoses(snapshot, Math.max(shown, tick - LONGEST_TRAIL * this.welcome.tick_rate));
    for (const [id, jumpTick] of snapshot.teleports ?? []) this.bodies.get(id)?.trail.noteJump(jumpTick);
    for (const { body = WORLD, key, value } of snapshot.data ?? []) this.#store(body, key, value ?? undefined);
    for (const tie of snapshot.joints ?? []) this.#tie(tie.id, tie.type && this.#hasBodiesOf(tie) ? tie : undefined);

    const gap = tick - this.tick;
    this.seen = this.checksum !== "" && gap <= 32 ? ((this.seen * 2 + 1) << (gap - 1)) >>> 0 : 0;
    this.tick = tick;
    this.checksum = snapshot.checksum;
    const sum = snapshot.partial ? carried : this.#wholeHash();
    if (sum !== (snapshot.view ?? 0)) throw new Error(`the view's checksum is ${sum} here and ${snapshot.view} on the server`);
    if (snapshot.partial) return;
    if (this.#jointHash !== (snapshot.joint_view ?? 0)) throw new Error("the view's joints are not the server's");
    this.#tidy();
  }

  /** Returns the bodies that have gone. The others keep their trails. */
  #clearForWhole(described: Description[]): number[] {
    this.data.clear();
    this.joints.clear();
    this.#dataHash = this.#jointHash = 0;
    const staying = new Set(described.map((body) => body.id));
    return [...this.bodies.keys()].filter((id) => !staying.has(id));
  }

  #remove(ids: number[]): void {
    for (const id of ids) {
      for (const key of this.data.get(id)?.keys() ?? []) this.#store(id, key, undefined);
      this.bodies.delete(id);
    }
    if (ids.length === 0) return;
    for (const tie of this.joints.values()) if (!this.#hasBodiesOf(tie)) this.#tie(tie.id, undefined);
    this.#shelfIsTidy = false;
  }

  #describe(descriptions: Description[]): void {
    const count = this.bodies.size;
    for (const description of descriptions) {
      const known = this.bodies.get(description.id);
      if (known && known.description.revision !== description.revision) this.#shelfIsTidy = false;
      if (known) known.description = description;
      else this.bodies.set(description.id, { description, trail: new Trail(), asleep: false, hash: 0 });
    }
    if (this.bodies.size > count) this.bodies = new Map([...this.bodies].sort(([a], [b]) => a - b));
  }

  /** Returns the sum of their hashes. */
  #takePoses({ tick = 0, base = 0, afresh, coded }: Snapshot, oldest: number): number {
    const metre = 2 ** this.welcome.position_bits;
    const one = 2 ** this.welcome.rotation_bits;
    let sum = 0;
    for (const [id, motion] of this.#decoder.decode(tick, afresh ? 0 : base, coded, this.bodies.size)) {
      const hash = hashBody(id, motion);
      sum = (sum + hash) >>> 0;
      // The partial snapshot that described it may have been lost.
      const body = this.bodies.get(id);
      if (!body) continue;
      const pose = [...motion.position.map((word) => word / metre), ...motion.rotation.map((word) => word / one)];
      body.trail.add(tick, pose, this.#completeTick, oldest);
      body.asleep = motion.asleep === 1;
      body.hash = hash;
    }
    return sum;
  }

  #store(owner: number, key: string, value: Value | undefined): void {
    if (owner !== WORLD && !this.bodies.has(owner)) return;
    const values = this.data.get(owner) ?? new Map<string, Value>();
    const old = values.get(key);
    if (old !== undefined) this.#dataHash = (this.#dataHash - hashDatum(owner, key, old)) >>> 0;
    if (value !== undefined) this.#dataHash = (this.#dataHash + hashDatum(owner, key, value)) >>> 0;
    if (value === undefined) values.delete(key);
    else values.set(key, value);
    if (values.size === 0) this.data.delete(owner);
    else this.data.set(owner, values);
  }

  #tie(id: number, tie: Tie | undefined): void {
    const old = this.joints.get(id);
    this.#jointHash = (this.#jointHash - (old ? hashJoint(old) : 0) + (tie ? hashJoint(tie) : 0)) >>> 0;
    if (tie) this.joints.set(id, tie);
    else this.joints.delete(id);
  }

  #hasBodiesOf({ body_a: a, body_b: b }: Tie): boolean {
    return this.bodies.has(b) && (a === undefined || this.bodies.has(a));
  }

  #wholeHash(): number {
    let sum = this.#dataHash;
    for (const body of this.bodies.values()) sum = (sum + body.hash) >>> 0;
    return sum;
  }

  #tidy(): void {
    this.#completeTick = this.tick;
    this.#decoder.tidy(this.bodies);
    if (this.#shelfIsTidy || this.#shelf.size === 0) return;
    const used = new Set([...this.bodies.values()].flatMap((body) => geometryNames(body.description)));
    for (const { name, tick = 0 } of this.#shelf.values()) if (!used.has(name) && tick <= this.tick) this.#shelf.delete(name);
    this.#shelfIsTidy = this.#shelf.size === used.size;
  }
}
