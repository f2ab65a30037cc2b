import { TactusError } from "../client.js";
import type { Geometry, Ref, Shape, Value } from "../commands.js";
import { emptyFrame, resized } from "../poses.js";
import { type Body, FLOATS_PER_POSE, type Frame, type Internals, type Joint, type Medium, type World } from "../world.js";
import { EngineInternals } from "./internals.js";
import { MediaReader } from "./media.js";
import type { Engine } from "./module.js";

const MOST_HOLDERS = 65_536;

/** Reads a world that lives in the module. */
export abstract class EngineWorld implements World {
  readonly internals: Internals;
  /** A body that was last seen to have each geometry. */
  readonly #holders = new Map<string, Ref>();
  readonly #media: MediaReader;

  constructor(protected readonly engine: Engine) {
    this.internals = new EngineInternals(engine, () => this.handle, this);
    this.#media = new MediaReader(engine);
  }

  /** The address of the world to read, or 0 once it has been freed. */
  protected abstract get address(): number;

  abstract frame(now?: number): Frame;

  protected get handle(): number {
    const { address } = this;
    if (address === 0) throw new TactusError("closed", "the world has been closed");
    return address;
  }

  get tick(): number {
    return this.engine.call("world_tick", this.handle);
  }

  get tickRate(): number {
    return this.engine.call("world_tick_rate", this.handle);
  }

  get checksum(): string {
    return this.engine.read("world_checksum", this.handle) as string;
  }

  media(): readonly Medium[] {
    return this.#media.of(this.handle);
  }

  body(ref: Ref): Body | undefined {
    return (this.engine.give(ref).read("world_body", this.handle) as Body | null) ?? undefined;
  }

  shapes(ref: Ref): Shape[] {
    const shapes = this.engine.give(ref).read("world_shapes", this.handle) as Shape[];
    if (this.#holders.size > MOST_HOLDERS) this.#holders.clear();
    for (const shape of shapes) if (shape.type === "geometry") this.#holders.set(shape.geometry, ref);
    return shapes;
  }

  geometry(name: string): Geometry | undefined {
    return this.#geometryOf(this.#holders.get(name) ?? 0, name) ?? this.#searchFor(name);
  }

  joints(): Joint[] {
    return this.engine.read("world_joints", this.handle) as Joint[];
  }

  data(owner?: Ref): Map<string, Value> {
    if (owner === undefined) this.engine.giveBytes(new Uint8Array());
    else this.engine.give(owner);
    return new Map(this.engine.read("world_data", this.handle) as [string, Value][]);
  }

  #geometryOf(ref: Ref, name: string): Geometry | undefined {
    const index = this.shapes(ref).findIndex((shape) => shape.type === "geometry" && shape.geometry === name);
    return index < 0 ? undefined : (this.engine.read("world_geometry", this.handle, this.body(ref)?.id ?? 0, index) as Geometry);
  }

  #searchFor(name: string): Geometry | undefined {
    const { ids, count } = this.readFrame(emptyFrame());
    for (const id of ids.subarray(0, count)) {
      const geometry = this.#geometryOf(id, name);
      if (geometry) return geometry;
    }
    return undefined;
  }

  /** Fills a frame, or a larger one. With a session, the poses are those that it shows. */
  protected readFrame(into: Frame, session = 0): Frame {
    const count = this.engine.call("world_frame", this.handle, session);
    const frame = resized(into, count);
    const { buffer, byteOffset } = this.engine.outbox();
    const ids = new Float64Array(buffer, byteOffset, count);
    const poses = new Float32Array(buffer, ids.byteOffset + ids.byteLength, count * FLOATS_PER_POSE);
    const revisions = new Uint32Array(buffer, poses.byteOffset + poses.byteLength, count);
    frame.ids.set(ids);
    frame.poses.set(poses);
    frame.revisions.set(revisions);
    frame.asleep.set(new Uint8Array(buffer, revisions.byteOffset + revisions.byteLength, count));
    return frame;
  }
}
