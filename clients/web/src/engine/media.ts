import type { Vector } from "../commands.js";
import type { Medium } from "../world.js";
import type { Engine } from "./module.js";

interface Info extends Pick<Medium, "id" | "type" | "low" | "high" | "revision" | "radius" | "corners" | "spacing"> {
  name: string | null;
  point_count: number;
  points_gone: number;
  face_count: number;
  cells: Vector;
}

/** The upper half of the x of a point that has gone. */
const ABSENT = -(2 ** 31);

/** The outbox's Q32.32 numbers. */
function floatsOf(engine: Engine): Float32Array {
  const { buffer, byteOffset, length } = engine.outbox();
  const halves = new Int32Array(buffer, byteOffset, length / 4);
  const floats = new Float32Array(length / 8);
  for (let i = 0; i < floats.length; i++) {
    const whole = halves[2 * i + 1] as number;
    floats[i] = whole === ABSENT ? NaN : whole + ((halves[2 * i] as number) >>> 0) / 2 ** 32;
  }
  return floats;
}

function areEqual(a: Float32Array | Uint32Array, b: Float32Array | Uint32Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !Object.is(a[i], b[i])) return false;
  return true;
}

function read(engine: Engine, world: number, info: Info): Medium {
  const { name, point_count: pointCount, points_gone: pointsGone, face_count: faceCount, ...alike } = info;
  engine.call("world_points", world, info.id, pointCount);
  const points = floatsOf(engine);
  engine.call("world_faces", world, info.id, faceCount, info.corners);
  const faces = new Uint32Array(engine.outbox().slice().buffer);
  engine.call("world_cells", world, info.id, info.cells[0] * info.cells[1] * info.cells[2]);
  return { ...alike, name: name ?? undefined, points, pointsGone, faces, values: floatsOf(engine) };
}

function looksSame(a: Medium, b: Medium): boolean {
  const isSameKind = a.type === b.type && a.name === b.name && a.radius === b.radius && a.low.join() === b.low.join();
  return isSameKind && areEqual(a.points, b.points) && areEqual(a.values, b.values) && areEqual(a.faces, b.faces);
}

/** Reads a world's media once for each state that it is in. */
export class MediaReader {
  #checksum: unknown;
  #media: Medium[] = [];

  constructor(private readonly engine: Engine) {}

  of(world: number): Medium[] {
    const infos = this.engine.read("world_media", world) as Info[];
    const checksum = infos.length > 0 && this.engine.read("world_checksum", world);
    if (checksum === this.#checksum) return this.#media;
    const before = new Map(this.#media.map((medium) => [medium.id, medium]));
    this.#checksum = checksum;
    this.#media = infos.map((info) => {
      const [last, medium] = [before.get(info.id), read(this.engine, world, info)];
      return last && looksSame(last, medium) ? last : medium;
    });
    return this.#media;
  }
}
