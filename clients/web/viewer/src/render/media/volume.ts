// A grid of densities, drawn as its box, through which a shader marches each pixel's ray.
import type { Vector } from "@tactus/client";
import { BackSide, BoxGeometry, Color, Data3DTexture, LinearFilter, Mesh, RedFormat, ShaderMaterial, Vector3 } from "three";
import { TO_SUN } from "../lighting.js";

const VERTEX = /* glsl */ `
varying vec3 vEnd, vWay;
void main() {
  vec4 spot = modelMatrix * vec4(position, 1.0);
  vEnd = position;
  vWay = (isOrthographic ? vec3(0.0, 0.0, -1.0) * mat3(viewMatrix) * 1e4 : spot.xyz - cameraPosition) /
         vec3(modelMatrix[0].x, modelMatrix[1].y, modelMatrix[2].z);
  gl_Position = projectionMatrix * viewMatrix * spot;
}`;

// Its depth is that of the first thing that the ray meets, so a body in front hides it and one behind does not.
const fragmentWith = (march: string) => /* glsl */ `
uniform highp sampler3D density;
uniform mat4 projectionMatrix, modelMatrix;
uniform vec3 cells, colour, sky, toSun;
varying vec3 vEnd, vWay;
float densityAt(vec3 spot) { return textureLod(density, spot, 0.0).r; }
${march}
void main() {
  vec3 back = (vEnd - step(vWay, vec3(0.0))) / (vWay + 1e-9);
  vec3 way = vWay * clamp(min(back.x, min(back.y, back.z)), 0.0, 1.0), first = vEnd;
  vec4 seen = march(vEnd - way, way, first);
  if (seen.a < 0.004) discard;
  vec4 clip = projectionMatrix * viewMatrix * modelMatrix * vec4(first, 1.0);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  gl_FragColor = linearToOutputTexel(seen);
}`;

export class Volume extends Mesh<BoxGeometry, ShaderMaterial> {
  readonly colour = new Color();
  readonly sky = new Color();
  private readonly cells = new Vector3();
  private readonly density = { value: new Data3DTexture() };

  /** `march` is the GLSL of `vec4 march(vec3 start, vec3 way, inout vec3 first)`, in a box of side 1. */
  constructor(march: string) {
    super(new BoxGeometry().translate(0.5, 0.5, 0.5));
    const uniforms = { density: this.density, cells: { value: this.cells }, colour: { value: this.colour }, sky: { value: this.sky }, toSun: { value: TO_SUN } };
    this.material = new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader: fragmentWith(march), side: BackSide, transparent: true, depthWrite: false });
  }

  /** A value of `full` or more is a density of 1. */
  fill(low: Vector, cells: Vector, spacing: number, values: Float32Array, full = 1): void {
    const { density } = this;
    if (!this.cells.equals(new Vector3(...cells))) {
      density.value.dispose();
      density.value = new Data3DTexture(new Uint8Array(values.length), ...cells);
      Object.assign(density.value, { format: RedFormat, minFilter: LinearFilter, magFilter: LinearFilter });
    }
    const texels = density.value.image.data as Uint8Array;
    for (let i = 0; i < values.length; i++) texels[i] = Math.min((255 * (values[i] as number)) / full + 0.5, 255);
    density.value.needsUpdate = true;
    this.position.fromArray(low);
    this.scale.copy(this.cells.fromArray(cells)).multiplyScalar(spacing);
  }

  dispose(): void {
    this.density.value.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}
