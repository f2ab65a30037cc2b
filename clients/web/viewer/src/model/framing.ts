// Where to look first: at the bodies and media, unless the world's data says better.
import type { Value } from "@tactus/client";
import { Box3, Matrix4, Vector3 } from "three";
import type { Catalogue, Item } from "./catalogue.js";
import { boxOf } from "./picking-media.js";

export interface Framing {
  /** What should be in view. */
  box: Box3;
  /** From its middle towards the camera. */
  from: Vector3;
  follow: number | undefined;
}

const ONE = new Vector3(1, 1, 1);

function vectorIn(value: Value | undefined): Vector3 | undefined {
  const numbers = typeof value === "string" ? value.trim().split(/\s+/).map(Number) : [];
  const usable = numbers.length === 3 && numbers.every((number) => Math.abs(number) <= 1e6);
  return usable ? new Vector3(...numbers) : undefined;
}

function boxAround(items: Item[]): Box3 {
  const all = new Box3();
  const [box, matrix] = [new Box3(), new Matrix4()];
  for (const item of items) {
    for (const { form, finish, position, rotation, scale, stretch } of item.parts) {
      if (finish === "plane" || finish === "glass") continue;
      if (!form.surface.boundingBox) form.surface.computeBoundingBox();
      box.copy(form.surface.boundingBox ?? box).applyMatrix4(matrix.makeScale(scale.x, scale.y, scale.z));
      box.min.y -= stretch;
      box.max.y += stretch;
      box.applyMatrix4(matrix.compose(position, rotation, ONE));
      all.union(box.applyMatrix4(matrix.compose(item.position, item.rotation, ONE)));
    }
  }
  return all;
}

/** Scenery that is larger than all that moves on it is left out. */
function boxOfInterest({ items, media }: Catalogue): Box3 {
  const moving = boxAround(items.filter((item) => item.type !== "static"));
  for (const medium of media) moving.union(boxOf(medium));
  const largest = moving.isEmpty() ? Infinity : Math.max(15, moving.getSize(new Vector3()).length() / 2);
  const box = moving.union(boxAround(items.filter((item) => item.type === "static" && item.reach < largest)));
  return box.isEmpty() ? box.set(new Vector3(-5, 0, -5), new Vector3(5, 2, 5)) : box.expandByScalar(0.3);
}

export function framingOf(catalogue: Catalogue): Framing {
  const data = catalogue.world.data();
  const box = boxOfInterest(catalogue);
  const named = data.get("view_follow");
  const followed = typeof named === "string" ? catalogue.find(catalogue.world.body(named)?.id) : undefined;
  const centre = followed?.position ?? vectorIn(data.get("view_centre")) ?? box.getCenter(new Vector3());
  const size = (vectorIn(data.get("view_size")) ?? box.getSize(new Vector3())).clampScalar(0.1, 1e6);
  const from = vectorIn(data.get("view_from"));
  return {
    box: box.setFromCenterAndSize(centre, size),
    from: (from?.lengthSq() ? from : new Vector3(0.5, 0.52, 1)).normalize(),
    follow: followed?.id,
  };
}
