// Liquid: the surface within which its points are crowded, and drops where they are too few to make one.
import type { Medium } from "@tactus/client";
import { Color, Group } from "three";
import { PALETTE } from "../../model/palette.js";
import type { Sight } from "../layer.js";
import { Balls } from "./balls.js";
import { Crowding } from "./crowding.js";
import type { Figure } from "./figure.js";
import { Volume } from "./volume.js";

/** Shares of the crowding in the bulk: at the surface, and below which a point is also drawn as a drop. */
const [SURFACE, SPRAY] = [0.33, 0.22];
const WHITE = new Color("white");

const MARCH = /* glsl */ `
vec4 march(vec3 start, vec3 way, inout vec3 first) {
  float steps = clamp(ceil(length(way * cells)), 1.0, 160.0), before = 0.0, here = 0.0, i = 0.0;
  for (; i <= steps && (here = densityAt(start + way * i / steps)) < ${SURFACE}; i++) before = here;
  if (i > steps) return vec4(0.0);
  first = start + way * (i - (here - ${SURFACE}) / (here - before)) / steps;

  vec3 cell = 1.0 / cells, ahead = normalize(way * cells);
  vec3 normal = normalize(1e-5 - vec3(
    densityAt(first + vec3(cell.x, 0.0, 0.0)) - densityAt(first - vec3(cell.x, 0.0, 0.0)),
    densityAt(first + vec3(0.0, cell.y, 0.0)) - densityAt(first - vec3(0.0, cell.y, 0.0)),
    densityAt(first + vec3(0.0, 0.0, cell.z)) - densityAt(first - vec3(0.0, 0.0, cell.z))));
  float depth = (densityAt(first + 1.5 * ahead * cell) + densityAt(first + 4.0 * ahead * cell) + densityAt(first + 8.0 * ahead * cell)) / 3.0;
  vec3 body = mix(mix(colour, vec3(0.75, 0.95, 1.0), 0.45), 0.8 * colour, smoothstep(0.05, 0.8, depth));
  float mirror = pow(1.0 - abs(dot(normal, ahead)), 3.0), glint = pow(max(dot(normal, normalize(toSun - ahead)), 0.0), 120.0);
  vec3 lit = mix(body * (0.65 + 0.5 * max(dot(normal, toSun), 0.0)), sky, 0.6 * mirror) + 0.7 * glint;
  return vec4(lit, min(0.72 + 0.16 * depth + mirror + glint, 1.0));
}`;

export class Liquid implements Figure {
  private readonly bulk = new Volume(MARCH);
  private readonly drops = new Balls();
  private readonly pale = new Color();
  readonly object = new Group().add(this.bulk, this.drops.object);

  take(medium: Medium): void {
    const crowding = new Crowding(medium);
    const points = medium.points.slice();
    for (let i = 0; i < points.length; i += 3) if (crowding.around(points, i) > SPRAY * crowding.usual) points[i] = NaN;
    this.bulk.fill(crowding.low, crowding.cells, crowding.side, crowding.counts, crowding.usual);
    this.drops.take({ ...medium, points, radius: 0.7 * medium.radius });
  }

  dress(colour: Color, sight: Sight): void {
    this.bulk.colour.copy(colour);
    this.bulk.sky.copy(sight.night ? PALETTE.night : PALETTE.day);
    this.drops.dress(this.pale.lerpColors(colour, WHITE, 0.5), sight);
  }

  dispose(): void {
    this.bulk.dispose();
    this.drops.dispose();
  }
}
