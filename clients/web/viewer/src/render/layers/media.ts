// Particles, ropes, cloth, soft bodies, smoke, liquid and waves: a figure for each.
import type { Medium } from "@tactus/client";
import { Group } from "three";
import { colourOfMedium } from "../../model/palette.js";
import type { Layer, Sight } from "../layer.js";
import { Balls } from "../media/balls.js";
import type { Figure } from "../media/figure.js";
import { Liquid } from "../media/liquid.js";
import { Rope } from "../media/rope.js";
import { Skin } from "../media/skin.js";
import { Smoke } from "../media/smoke.js";
import { Waves } from "../media/waves.js";

const FIGURES: Partial<Record<Medium["type"], new () => Figure>> = {
  particles: Balls,
  rope: Rope,
  cloth: Skin,
  soft_body: Skin,
  smoke: Smoke,
  liquid: Liquid,
  waves: Waves,
};

export class MediaLayer implements Layer {
  readonly object = new Group();
  /** By id and type, with the medium that each was last given. */
  private figures = new Map<string, { figure: Figure; medium: Medium }>();

  draw(sight: Sight): void {
    const { media } = sight.catalogue;
    const data = media.length > 0 ? sight.world.data() : undefined;
    const before = this.figures;
    this.figures = new Map();
    for (const medium of media) {
      const [key, Kind] = [`${medium.id} ${medium.type}`, FIGURES[medium.type]];
      if (!Kind) continue;
      const known = before.get(key);
      const figure = known?.figure ?? new Kind();
      before.delete(key);
      if (!known) this.object.add(figure.object);
      if (known?.medium !== medium) figure.take(medium);
      figure.dress(colourOfMedium(medium, data, sight.night), sight);
      this.figures.set(key, { figure, medium });
    }
    for (const { figure } of before.values()) {
      figure.object.removeFromParent();
      figure.dispose();
    }
  }
}
