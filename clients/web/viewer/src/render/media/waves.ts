// Waves: a sheet with walls down to its bed, lifted and lit by a texture of heights.
import type { Medium } from "@tactus/client";
import { BoxGeometry, Color, DataTexture, FloatType, Mesh, MeshPhongMaterial, RedFormat, Vector2 } from "three";
import { PALETTE } from "../../model/palette.js";
import type { Sight } from "../layer.js";
import { type Figure, patched } from "./figure.js";

/** Along a side. The light has every cell's slope, however coarse the sheet is. */
const MOST_SEGMENTS = 160;

/** A quay that lies in the water's own side wins over it. */
const BEHIND_ITS_WALLS = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };

/** Not every GPU filters floats, so this does. */
const HEIGHTS = /* glsl */ `
uniform highp sampler2D heights;
uniform vec2 cells;
uniform float spacing;
varying vec2 vCell;
varying float vTop;
float heightOf(vec2 cell) { return texelFetch(heights, ivec2(clamp(cell, vec2(0.0), cells - 1.0)), 0).r; }
float heightAt(vec2 spot) {
  vec2 cell = floor(spot), share = spot - cell;
  return mix(mix(heightOf(cell), heightOf(cell + vec2(1.0, 0.0)), share.x),
             mix(heightOf(cell + vec2(0.0, 1.0)), heightOf(cell + 1.0), share.x), share.y);
}`;

const LIFT = /* glsl */ `
vCell = position.xz * cells - 0.5;
vTop = normal.y;
vec3 transformed = vec3(position.x * cells.x * spacing, position.y * heightAt(vCell), position.z * cells.y * spacing);`;

const SLOPE = /* glsl */ `
#include <normal_fragment_begin>
vec2 slope = vec2(heightAt(vCell + vec2(0.7, 0.0)) - heightAt(vCell - vec2(0.7, 0.0)),
                  heightAt(vCell + vec2(0.0, 0.7)) - heightAt(vCell - vec2(0.0, 0.7))) / (1.4 * spacing);
if (vTop > 0.5) {
  // Slopes are lit as steeper than they are, or ripples would not show.
  normal = normalize(mat3(viewMatrix) * vec3(-2.5 * slope.x, 1.0, -2.5 * slope.y));
  float mirror = pow(1.0 - max(dot(normal, isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition)), 0.0), 4.0);
  float foam = smoothstep(0.35, 0.9, length(slope));
  diffuseColor = mix(mix(diffuseColor, vec4(sky, 1.0), 0.7 * mirror), vec4(1.0), 0.6 * foam);
} else {
  diffuseColor.rgb *= 0.7;
}`;

export class Waves implements Figure {
  private readonly uniforms = { heights: { value: new DataTexture() }, cells: { value: new Vector2() }, spacing: { value: 0 }, sky: { value: new Color() } };
  readonly object = new Mesh(
    new BoxGeometry(),
    patched(new MeshPhongMaterial({ transparent: true, opacity: 0.8, specular: 0x777777, shininess: 140, ...BEHIND_ITS_WALLS }), {
      uniforms: this.uniforms,
      vertex: { head: HEIGHTS, begin_vertex: LIFT },
      fragment: { head: `${HEIGHTS}\nuniform vec3 sky;`, normal_fragment_begin: SLOPE },
    }),
  );

  constructor() {
    this.object.receiveShadow = true;
    this.object.frustumCulled = false;
  }

  take({ cells: [nx, , nz], values, low, spacing }: Medium): void {
    const { heights, cells } = this.uniforms;
    if (cells.value.x !== nx || cells.value.y !== nz) {
      cells.value.set(nx, nz);
      heights.value.dispose();
      heights.value = new DataTexture(values, nx, nz, RedFormat, FloatType);
      this.object.geometry.dispose();
      this.object.geometry = withoutBed(new BoxGeometry(1, 1, 1, Math.min(nx, MOST_SEGMENTS), 1, Math.min(nz, MOST_SEGMENTS)).translate(0.5, 0.5, 0.5));
    }
    heights.value.image.data = values;
    heights.value.needsUpdate = true;
    this.uniforms.spacing.value = spacing;
    this.object.position.fromArray(low);
  }

  dress(colour: Color, { night }: Sight): void {
    this.object.material.color.copy(colour);
    this.uniforms.sky.value.copy(night ? PALETTE.night : PALETTE.day);
  }

  dispose(): void {
    this.uniforms.heights.value.dispose();
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}

/** A box's fourth side is its bottom, which has half of its triangles and is never seen. */
function withoutBed(box: BoxGeometry): BoxGeometry {
  const { start = 0, count = 0 } = box.groups[3] ?? {};
  return box.setIndex(Array.from(box.index?.array ?? []).filter((_, i) => i < start || i >= start + count));
}
