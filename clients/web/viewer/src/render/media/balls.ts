// Points as balls: each is one square that faces the eye, cut round and lit as a sphere would be.
import type { Medium } from "@tactus/client";
import {
  type Color,
  DoubleSide,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  MeshDepthMaterial,
  MeshPhongMaterial,
  PlaneGeometry,
  Vector3,
} from "three";
import type { Sight } from "../layer.js";
import { type Figure, patched } from "./figure.js";

const VERTEX = {
  head: "uniform float radius; attribute vec4 ball; varying vec2 vDisc; varying float vTone;",
  // The square stands at the ball's near side, so that a floor which the ball rests on does not cut it.
  begin_vertex: /* glsl */ `
    vDisc = position.xy;
    vTone = ball.w;
    vec3 transformed = ball.xyz + vec3(position.xy, 0.6) * mat3(viewMatrix) * radius;`,
};
const CUT = { head: "varying vec2 vDisc; varying float vTone;", clipping_planes_fragment: "if (dot(vDisc, vDisc) > 1.0) discard;" };
const ROUND = /* glsl */ `
vec3 normal = vec3(vDisc, sqrt(max(0.0, 1.0 - dot(vDisc, vDisc))));
vec3 nonPerturbedNormal = normal;`;

/** Pixels. A smaller ball would flicker. */
const LEAST_RADIUS = 1.1;

export class Balls implements Figure {
  readonly object: Mesh<InstancedBufferGeometry, MeshPhongMaterial>;
  /** Metres. */
  private size = 0;
  private readonly radius = { value: 0 };
  private readonly middle = new Vector3();
  private balls = new InstancedBufferAttribute(new Float32Array(), 4);

  constructor() {
    const uniforms = { radius: this.radius };
    const material = new MeshPhongMaterial({ specular: 0x333333, shininess: 40, shadowSide: DoubleSide });
    const fragment = { ...CUT, color_fragment: "diffuseColor.rgb *= 0.72 + 0.5 * vTone;", normal_fragment_begin: ROUND };
    this.object = new Mesh(new InstancedBufferGeometry(), patched(material, { uniforms, vertex: VERTEX, fragment }));
    this.object.customDepthMaterial = patched(new MeshDepthMaterial(), { uniforms, vertex: VERTEX, fragment: CUT });
    this.object.castShadow = true;
    this.object.frustumCulled = false;
  }

  take(medium: Medium): void {
    const { points } = medium;
    if (this.balls.count <= points.length / 3) this.grow(points.length / 3);
    const balls = this.balls.array;
    let count = 0;
    for (let i = 0; i < points.length; i += 3) {
      if (Number.isNaN(points[i])) continue;
      for (let axis = 0; axis < 3; axis++) balls[4 * count + axis] = points[i + axis] as number;
      // A particle keeps its tone for life.
      balls[4 * count++ + 3] = ((medium.pointsGone + i / 3) * 0.618034) % 1;
    }
    this.balls.needsUpdate = true;
    this.object.geometry.instanceCount = count;
    this.size = medium.radius;
    this.middle.fromArray(medium.low).lerp(new Vector3(...medium.high), 0.5);
  }

  dress(colour: Color, { camera }: Sight): void {
    this.object.material.color.copy(colour);
    this.radius.value = Math.max(this.size, LEAST_RADIUS * camera.metresPerPixel(this.middle));
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
    this.object.customDepthMaterial?.dispose();
  }

  private grow(count: number): void {
    const square = new PlaneGeometry(2, 2);
    this.object.geometry.dispose();
    this.balls = new InstancedBufferAttribute(new Float32Array(4 * Math.ceil(1.5 * count + 1)), 4).setUsage(DynamicDrawUsage);
    this.object.geometry = new InstancedBufferGeometry();
    this.object.geometry.setIndex(square.index).setAttribute("ball", this.balls);
    for (const name of ["position", "normal"]) this.object.geometry.setAttribute(name, square.getAttribute(name));
  }
}
