// Cloth and soft bodies: smooth triangles. Cloth's back is paler than its front, so that folds show.
import type { Medium } from "@tactus/client";
import { BufferAttribute, BufferGeometry, type Color, DoubleSide, DynamicDrawUsage, Mesh, MeshPhongMaterial } from "three";
import { type Figure, patched } from "./figure.js";

const TWO_SIDED = { color_fragment: "if (!gl_FrontFacing) diffuseColor.rgb = mix(diffuseColor.rgb, vec3(1.0), 0.22);" };
/** three.js moves a point along its normal before it asks whether it is in shadow. That must be the side that is seen. */
const SEEN_SIDE = { shadowmap_vertex: "transformedNormal *= dot(transformedNormal, mvPosition.xyz) > 0.0 ? -1.0 : 1.0;\n#include <shadowmap_vertex>" };

/** Each triangle counts by its area. The shader makes them of unit length. */
function addUpNormals({ points, faces }: Medium, normals: Float32Array): void {
  const side = (to: number, from: number) => (points[to] as number) - (points[from] as number);
  normals.fill(0);
  for (let i = 0; i < faces.length; i += 3) {
    const [a, b, c] = [3 * (faces[i] as number), 3 * (faces[i + 1] as number), 3 * (faces[i + 2] as number)];
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      const part = 1e4 * (side(b + u, a + u) * side(c + v, a + v) - side(b + v, a + v) * side(c + u, a + u));
      normals[a + axis] = (normals[a + axis] as number) + part;
      normals[b + axis] = (normals[b + axis] as number) + part;
      normals[c + axis] = (normals[c + axis] as number) + part;
    }
  }
}

export class Skin implements Figure {
  readonly object = new Mesh(new BufferGeometry(), patched(new MeshPhongMaterial({ side: DoubleSide }), { vertex: SEEN_SIDE, fragment: TWO_SIDED }));
  private points = new BufferAttribute(new Float32Array(), 3);
  private normals = new BufferAttribute(new Float32Array(), 3);
  private faces = new BufferAttribute(new Uint32Array(), 1);

  constructor() {
    this.object.castShadow = this.object.receiveShadow = true;
    this.object.frustumCulled = false;
  }

  take(medium: Medium): void {
    const { points, faces, type } = medium;
    if (points.length > this.points.array.length || faces.length > this.faces.count) this.grow(medium);
    addUpNormals(medium, this.normals.array as Float32Array);
    this.points.set(points).needsUpdate = this.faces.set(faces).needsUpdate = this.normals.needsUpdate = true;
    this.object.geometry.setDrawRange(0, faces.length);
    this.object.material.shininess = type === "cloth" ? 6 : 60;
    this.object.material.specular.setScalar(type === "cloth" ? 0.015 : 0.08);
  }

  dress(colour: Color): void {
    this.object.material.color.copy(colour);
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }

  private grow({ points, faces }: Medium): void {
    this.points = new BufferAttribute(new Float32Array(points.length), 3).setUsage(DynamicDrawUsage);
    this.normals = this.points.clone();
    this.faces = new BufferAttribute(new Uint32Array(faces.length), 1).setUsage(DynamicDrawUsage);
    this.object.geometry.dispose();
    this.object.geometry = new BufferGeometry().setAttribute("position", this.points).setAttribute("normal", this.normals).setIndex(this.faces);
  }
}
