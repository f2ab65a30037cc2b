// Where bodies have been.
import { Vector3 } from "three";
import { type Catalogue, colourOf } from "../../model/catalogue.js";
import type { Sight } from "../layer.js";
import type { Lines } from "./lines.js";

const MOST_BODIES = 32;
const MOST_POINTS = 240;
/** Ticks between points. */
const SPACING = 4;

export class Trails {
  private readonly trails = new Map<number, Vector3[]>();
  private catalogue: Catalogue | undefined;
  private markedAt = 0;

  draw({ world, catalogue, overlays }: Sight, lines: Lines): void {
    const ticks = world.tick - this.markedAt;
    // A jump in time would draw a straight line that no body took.
    const restart = catalogue !== this.catalogue || ticks < 0 || ticks > world.tickRate;
    if (restart || !overlays.has("trails")) this.trails.clear();
    if (!overlays.has("trails")) return;
    this.catalogue = catalogue;
    if (restart || ticks >= SPACING) {
      this.markedAt = world.tick;
      this.mark(catalogue);
    }
    for (const [id, points] of this.trails) {
      const item = catalogue.find(id);
      if (item) points.forEach((point, i) => lines.line(point, points[i + 1] ?? item.position, colourOf(item)));
      else this.trails.delete(id);
    }
  }

  private mark({ items }: Catalogue): void {
    for (const { id, type, asleep, position } of items) {
      if (type === "dynamic" && !asleep && !this.trails.has(id) && this.trails.size < MOST_BODIES) this.trails.set(id, []);
      const points = this.trails.get(id);
      points?.push(((points.length === MOST_POINTS && points.shift()) || new Vector3()).copy(position));
    }
  }
}
