// Smoke, which shades itself from the sun. A flat grid takes one step of the ray, and so is a sheet.
import type { Medium } from "@tactus/client";
import type { Color } from "three";
import type { Figure } from "./figure.js";
import { Volume } from "./volume.js";

const MARCH = /* glsl */ `
vec4 march(vec3 start, vec3 way, inout vec3 first) {
  bool isSheet = cells.z < 1.5;
  float across = length(way * cells), steps = isSheet ? 1.0 : clamp(ceil(across / 1.25), 1.0, 64.0);
  float thickness = isSheet ? 3.2 : 0.8 * across / steps;
  float jitter = isSheet ? 0.5 : fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
  vec4 sum = vec4(0.0);
  for (float i = 0.0; i < steps && sum.a < 0.98; i++) {
    vec3 at = start + way * (i + jitter) / steps;
    float here = densityAt(at);
    if (here < 0.004) continue;
    float shade = densityAt(at + 1.5 * toSun / cells) + densityAt(at + 4.0 * toSun / cells);
    float light = isSheet ? 0.85 + 0.5 * (here - 0.5 * shade) : 0.35 + 1.5 * exp(-2.4 * shade);
    if (sum.a < 0.03) first = at;
    sum += (1.0 - sum.a) * (1.0 - exp(-thickness * here)) * vec4(colour * light, 1.0);
  }
  return vec4(sum.rgb / max(sum.a, 1e-4), sum.a);
}`;

export class Smoke implements Figure {
  readonly object = new Volume(MARCH);

  take({ low, cells, spacing, values }: Medium): void {
    this.object.fill(low, cells, spacing, values);
  }

  dress(colour: Color): void {
    this.object.colour.copy(colour);
  }

  dispose(): void {
    this.object.dispose();
  }
}
