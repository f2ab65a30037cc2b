// Rays against the bodies where they are drawn, which a query of the server's world would be too late for.
import { Plane, Quaternion, Ray, Vector3 } from "three";
import type { Catalogue, Item } from "./catalogue.js";
import type { Part } from "./parts.js";

export interface Pick {
  item: Item;
  point: Vector3;
  distance: number;
}

export const isGlass = (item: Item, part: Part): boolean =>
  part.finish === "glass" || (part.finish === "solid" && item.paint === "glass");

function intoFrame(ray: Ray, { position, rotation }: { position: Vector3; rotation: Quaternion }): Ray {
  const inverse = new Quaternion().copy(rotation).invert();
  return new Ray(ray.origin.clone().sub(position).applyQuaternion(inverse), ray.direction.clone().applyQuaternion(inverse));
}

function distanceToPart(ray: Ray, part: Part): number {
  if (part.finish === "plane") {
    return (ray.origin.y > 0 ? ray.distanceToPlane(new Plane(new Vector3(0, 1, 0))) : null) ?? Infinity;
  }
  const { index, attributes } = part.form.surface;
  const corners = attributes["position"];
  if (!corners) return Infinity;
  const [a, b, c, hit] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  const read = (into: Vector3, i: number) => {
    into.fromBufferAttribute(corners, index ? index.getX(i) : i).multiply(part.scale);
    return into.setY(into.y + Math.sign(into.y) * part.stretch);
  };
  let nearest = Infinity;
  for (let i = 0; i < (index ?? corners).count; i += 3) {
    if (ray.intersectTriangle(read(a, i), read(b, i + 1), read(c, i + 2), true, hit)) {
      nearest = Math.min(nearest, hit.distanceTo(ray.origin));
    }
  }
  return nearest;
}

/** The first body that the ray meets, passing through glass and triggers. */
export function pick(catalogue: Catalogue, ray: Ray, accepts: (item: Item) => boolean = () => true): Pick | undefined {
  let best: Pick | undefined;
  for (const item of catalogue.items) {
    if (!accepts(item)) continue;
    const missed = ray.distanceToPoint(item.position) > item.reach;
    for (const part of item.parts) {
      if (part.finish !== "plane" && (missed || part.finish !== "solid" || isGlass(item, part))) continue;
      const distance = distanceToPart(intoFrame(intoFrame(ray, item), part), part);
      if (distance < (best?.distance ?? Infinity)) best = { item, distance, point: ray.at(distance, new Vector3()) };
    }
  }
  return best;
}

/** As `pick`, but a small dynamic body within `slack(its position)` metres of the ray wins over scenery behind it. */
export function pickLoosely(catalogue: Catalogue, ray: Ray, slack: (at: Vector3) => number): Pick | undefined {
  const exact = pick(catalogue, ray);
  if (exact?.item.type === "dynamic") return exact;
  let best = exact;
  let least = 1;
  for (const item of catalogue.items) {
    if (item.type !== "dynamic") continue;
    const distance = item.position.distanceTo(ray.origin);
    const miss = ray.distanceToPoint(item.position) / slack(item.position);
    if (miss >= least || distance - item.reach > (exact?.distance ?? Infinity)) continue;
    least = miss;
    best = { item, distance, point: item.position.clone() };
  }
  return best;
}
