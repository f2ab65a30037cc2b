import type { Geometry, Ref, Shape, Value, Vector } from "../commands.js";
import { add, emptyFrame, resized, rotate } from "../poses.js";
import { type Body, FLOATS_PER_POSE, type Frame, type Joint, type Medium, type World } from "../world.js";
import type { Album } from "./album.js";
import type { Playhead } from "./playhead.js";
import type { View, ViewBody } from "./view.js";

/** Reads a view as a world. Frames are interpolated, and the rest is of the newest snapshot. */
export abstract class ViewWorld implements World {
  readonly internals = undefined;
  abstract readonly tickRate: number;
  protected abstract readonly view: View;
  protected abstract readonly playhead: Playhead;
  protected abstract readonly album: Album;
  #frame = emptyFrame();

  get tick(): number {
    return this.view.tick;
  }

  get checksum(): string {
    return this.view.checksum;
  }

  frame(now = performance.now()): Frame {
    const shown = this.playhead.moveTo(now);
    const frame = (this.#frame = resized(this.#frame, this.view.bodies.size));
    let index = 0;
    for (const { description, trail, asleep } of this.view.bodies.values()) {
      frame.ids[index] = description.id;
      frame.revisions[index] = description.revision ?? 0;
      frame.asleep[index] = Number(asleep);
      trail.write(shown, frame.poses, index++ * FLOATS_PER_POSE);
    }
    return frame;
  }

  media(now = performance.now()): readonly Medium[] {
    return this.album.at(now);
  }

  body(ref: Ref): Body | undefined {
    const found = this.#find(ref);
    if (!found) return undefined;
    const { id, name, type, revision = 0 } = found.description;
    const [x = 0, y = 0, z = 0, i = 0, j = 0, k = 0, w = 1] = found.trail.newest ?? [];
    const length = Math.hypot(i, j, k, w);
    const rotation = [i / length, j / length, k / length, w / length] as const;
    return { id, name, type, revision, position: [x, y, z], rotation, asleep: found.asleep };
  }

  shapes(ref: Ref): Shape[] {
    return this.#find(ref)?.description.shapes ?? [];
  }

  geometry(name: string): Geometry | undefined {
    return this.view.geometry(name);
  }

  joints(): Joint[] {
    const inWorld = (id: number | undefined, anchor: Vector): Vector => {
      const body = id === undefined ? undefined : this.body(id);
      return body ? add(body.position, rotate(body.rotation, anchor)) : anchor;
    };
    return [...this.view.joints.values()]
      .sort((a, b) => a.id - b.id)
      .map(({ id, name, type = "generic", body_a: bodyA, body_b: bodyB, anchor_a: a, anchor_b: b }) => {
        return { id, name, type, bodyA, bodyB, anchorA: inWorld(bodyA, a), anchorB: inWorld(bodyB, b) };
      });
  }

  data(owner?: Ref): Map<string, Value> {
    const id = owner === undefined ? 0 : this.#find(owner)?.description.id;
    return new Map(id === undefined ? [] : this.view.data.get(id));
  }

  #find(ref: Ref): ViewBody | undefined {
    if (typeof ref === "number") return this.view.bodies.get(ref);
    for (const body of this.view.bodies.values()) if (body.description.name === ref) return body;
    return undefined;
  }
}
