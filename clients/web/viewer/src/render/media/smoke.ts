// Smoke: a box through which each pixel's ray is marched. A flat grid takes one step, and so is a sheet.
import type { Medium } from "@tactus/client";
import { BackSide, BoxGeometry, Color, Data3DTexture, LinearFilter, Mesh, RedFormat, ShaderMaterial, Vector3 } from "three";
import { TO_SUN } from "../lighting.js";
import type { Figure } from "./figure.js";

const VERTEX = /* glsl */ `
varying vec3 vEnd, vWay;
void main() {
  vec4 spot = modelMatrix * vec4(position, 1.0);
  vEnd = position;
  vWay = (isOrthographic ? vec3(0.0, 0.0, -1.0) * mat3(viewMatrix) * 1e4 : spot.xyz - cameraPosition) /
         vec3(modelMatrix[0].x, modelMatrix[1].y, modelMatrix[2].z);
  gl_Position = projectionMatrix * viewMatrix * spot;
}`;

// Its depth is that of the first smoke that the ray meets, so a body in front hides it and one behind does not.
const FRAGMENT = /* glsl */ `
precision highp sampler3D;
uniform sampler3D density;
uniform mat4 projectionMatrix, modelMatrix;
uniform vec3 cells, colour, toSun;
varying vec3 vEnd, vWay;
void main() {
  bool isSheet = cells.z < 1.5;
  vec3 back = (vEnd - step(vWay, vec3(0.0))) / (vWay + 1e-9);
  vec3 way = vWay * clamp(min(back.x, min(back.y, back.z)), 0.0, 1.0);
  float across = length(way * cells), steps = isSheet ? 1.0 : clamp(ceil(across / 1.25), 1.0, 64.0);
  float thickness = isSheet ? 2.6 : 0.55 * across / steps;
  float jitter = isSheet ? 0.5 : fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
  vec4 sum = vec4(0.0);
  vec3 first = vEnd;
  for (float i = 0.0; i < steps && sum.a < 0.98; i++) {
    vec3 at = vEnd - way * (1.0 - (i + jitter) / steps);
    float here = textureLod(density, at, 0.0).r;
    if (here < 0.004) continue;
    float shade = textureLod(density, at + 1.5 * toSun / cells, 0.0).r + textureLod(density, at + 4.0 * toSun / cells, 0.0).r;
    float light = isSheet ? 0.85 + 0.5 * (here - 0.5 * shade) : 0.42 + 0.78 * exp(-1.6 * shade);
    if (sum.a < 0.03) first = at;
    sum += (1.0 - sum.a) * (1.0 - exp(-thickness * here)) * vec4(colour * light, 1.0);
  }
  if (sum.a < 0.004) discard;
  vec4 clip = projectionMatrix * viewMatrix * modelMatrix * vec4(first, 1.0);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  gl_FragColor = linearToOutputTexel(vec4(sum.rgb / sum.a, sum.a));
}`;

export class Smoke implements Figure {
  private readonly uniforms = {
    density: { value: new Data3DTexture() },
    cells: { value: new Vector3() },
    colour: { value: new Color() },
    toSun: { value: TO_SUN },
  };
  readonly object = new Mesh(
    new BoxGeometry().translate(0.5, 0.5, 0.5),
    new ShaderMaterial({ uniforms: this.uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT, side: BackSide, transparent: true, depthWrite: false }),
  );

  take({ cells, values, low, spacing }: Medium): void {
    const { density } = this.uniforms;
    if (!this.uniforms.cells.value.equals(new Vector3(...cells))) {
      density.value.dispose();
      density.value = new Data3DTexture(new Uint8Array(values.length), ...cells);
      Object.assign(density.value, { format: RedFormat, minFilter: LinearFilter, magFilter: LinearFilter });
    }
    const texels = density.value.image.data as Uint8Array;
    for (let i = 0; i < values.length; i++) texels[i] = Math.min(255 * (values[i] as number) + 0.5, 255);
    density.value.needsUpdate = true;
    this.object.position.fromArray(low);
    this.object.scale.copy(this.uniforms.cells.value.fromArray(cells)).multiplyScalar(spacing);
  }

  dress(colour: Color): void {
    this.uniforms.colour.value.copy(colour);
  }

  dispose(): void {
    this.uniforms.density.value.dispose();
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
