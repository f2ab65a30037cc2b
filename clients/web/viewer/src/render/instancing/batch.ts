// One draw call: every instance of a form in one material.
import {
  BufferAttribute,
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  Quaternion,
  Vector3,
} from "three";
import type { Part } from "../../model/parts.js";
import { SHADOW } from "./materials.js";

export interface Pose {
  position: Vector3;
  rotation: Quaternion;
}

/** Four numbers each; see materials.ts. */
const ATTRIBUTES = ["place", "turn", "size", "paint"];
const STRIDE = 4 * ATTRIBUTES.length;

const position = new Vector3();
const rotation = new Quaternion();

export class Batch {
  readonly object: Mesh | LineSegments;
  count = 0;
  private numbers = new Float32Array(STRIDE);
  private buffer: InstancedInterleavedBuffer | undefined;
  private geometry = new InstancedBufferGeometry();

  constructor(
    private readonly source: BufferGeometry,
    material: Material,
  ) {
    const isLine = material instanceof LineBasicMaterial;
    this.object = isLine ? new LineSegments(this.geometry, material) : new Mesh(this.geometry, material);
    this.object.frustumCulled = false;
    this.object.castShadow = this.object.receiveShadow = !material.transparent;
    this.object.customDepthMaterial = SHADOW;
  }

  add(body: Pose, part: Part, colour: Color, glows: boolean): void {
    const at = this.count++ * STRIDE;
    if (at === this.numbers.length) {
      const larger = new Float32Array(2 * at);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    const { numbers } = this;
    position.copy(part.position).applyQuaternion(body.rotation).add(body.position).toArray(numbers, at);
    numbers[at + 3] = part.stretch;
    rotation.multiplyQuaternions(body.rotation, part.rotation).toArray(numbers, at + 4);
    part.scale.toArray(numbers, at + 8);
    numbers[at + 11] = part.form.pattern;
    colour.toArray(numbers, at + 12);
    numbers[at + 15] = glows ? 1 : 0;
  }

  upload(): void {
    const buffer = this.buffer?.array === this.numbers ? this.buffer : this.rebuild();
    buffer.needsUpdate = true;
    this.geometry.instanceCount = this.count;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.geometry.dispose();
  }

  /** A buffer on the GPU cannot grow. Attributes are wrapped anew because disposing of a geometry frees them. */
  private rebuild(): InstancedInterleavedBuffer {
    this.geometry.dispose();
    const geometry = (this.object.geometry = this.geometry = new InstancedBufferGeometry());
    const { index, attributes } = this.source;
    if (index) geometry.setIndex(new BufferAttribute(index.array, 1));
    geometry.setAttribute("materialIndex", new BufferAttribute(new Uint8Array(attributes["position"]?.count ?? 0), 1));
    for (const name of ["position", "normal", "materialIndex"]) {
      const attribute = attributes[name];
      if (attribute) geometry.setAttribute(name, new BufferAttribute(attribute.array, attribute.itemSize));
    }
    const buffer = new InstancedInterleavedBuffer(this.numbers, STRIDE).setUsage(DynamicDrawUsage);
    ATTRIBUTES.forEach((name, i) => geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * i)));
    return (this.buffer = buffer);
  }
}
