import type { Field, Quaternion, Settings, Vector } from "../commands.js";
import { add, compose, inverse, rotate } from "../poses.js";
import type { Contact, Internals, PlacedPortal, PlacedWheel, World } from "../world.js";
import type { Engine } from "./module.js";

const DOUBLES_PER_CONTACT = 9;

/** `handle` gives the world's address, which may change from frame to frame. */
export class EngineInternals implements Internals {
  constructor(
    private readonly engine: Engine,
    private readonly handle: () => number,
    private readonly world: World,
  ) {}

  get stepTime(): number {
    return this.engine.stepTime;
  }

  settings(): Settings {
    return this.engine.read("world_settings", this.handle()) as Settings;
  }

  contacts(): Contact[] {
    const numbers = this.engine.readDoubles("world_contacts", this.handle());
    return Array.from({ length: numbers.length / DOUBLES_PER_CONTACT }, (_, index) => {
      const at = (offset: number): number => numbers[index * DOUBLES_PER_CONTACT + offset] ?? 0;
      return { bodyA: at(0), bodyB: at(1), gap: at(2), point: [at(3), at(4), at(5)], normal: [at(6), at(7), at(8)] };
    });
  }

  bounds(): Float32Array {
    return Float32Array.from(this.engine.readDoubles("world_bounds", this.handle()));
  }

  islands(): Map<number, number> {
    const lower = new Map(Array.from(this.engine.readDoubles("world_dynamic_bodies", this.handle()), (id) => [id, id]));
    const lowest = (id: number): number => {
      let root = id;
      for (let next = lower.get(root); next !== undefined && next !== root; next = lower.get(root)) root = next;
      lower.set(id, root);
      return root;
    };
    for (const { bodyA, bodyB } of [...this.contacts(), ...this.world.joints()]) {
      if (bodyA === undefined || !lower.has(bodyA) || !lower.has(bodyB)) continue;
      const [a, b] = [lowest(bodyA), lowest(bodyB)];
      lower.set(Math.max(a, b), Math.min(a, b));
    }
    for (const id of lower.keys()) lowest(id);
    return lower;
  }

  wheels(): PlacedWheel[] {
    return (this.engine.readEach("world_wheels", this.handle()) as PlacedWheel[]).map((wheel) => {
      const body = this.world.body(wheel.body);
      if (!body) return wheel;
      const intoBody = inverse(body.rotation);
      return { ...wheel, position: rotate(intoBody, add(wheel.position, body.position, -1)), rotation: compose(intoBody, wheel.rotation) };
    });
  }

  portals(): PlacedPortal[] {
    const portals = this.engine.readEach("world_portals", this.handle()) as [number, Vector, Quaternion, number, number][];
    return portals.map(([host, position, rotation, halfWidth, halfHeight]) => {
      return { host, position, across: rotate(rotation, [halfWidth, 0, 0]), along: rotate(rotation, [0, halfHeight, 0]) };
    });
  }

  fields(): Field[] {
    return this.engine.readEach("world_fields", this.handle()) as Field[];
  }

  controlOf(body: number): "character" | "vehicle" | undefined {
    if (this.engine.call("world_is_character", this.handle(), body)) return "character";
    return this.engine.call("world_is_vehicle", this.handle(), body) ? "vehicle" : undefined;
  }
}
