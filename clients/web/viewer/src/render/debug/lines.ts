// Loose lines in the world, drawn over everything in one call.
import { BufferGeometry, type Color, InterleavedBuffer, InterleavedBufferAttribute, LineBasicMaterial, LineSegments, Vector3 } from "three";

/** A position and a colour. */
const STRIDE = 6;
const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const [from, to, side] = [new Vector3(), new Vector3(), new Vector3()];

export class Lines extends LineSegments {
  private buffer = new InterleavedBuffer(new Float32Array(0), STRIDE);
  private ends = 0;

  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true, fog: false }));
    this.frustumCulled = false;
    this.renderOrder = 1;
  }

  begin(): void {
    this.ends = 0;
  }

  line(start: Vector3, end: Vector3, colour: Color): void {
    if (this.ends === this.buffer.count) this.grow();
    this.putEnd(start, colour);
    this.putEnd(end, colour);
  }

  cross(at: Vector3, size: number, colour: Color): void {
    for (const axis of AXES) this.line(from.copy(at).addScaledVector(axis, -size), to.copy(at).addScaledVector(axis, size), colour);
  }

  arrow(start: Vector3, span: Vector3, colour: Color): void {
    this.line(start, to.addVectors(start, span), colour);
    side.set(span.y - span.z, span.z - span.x, span.x - span.y).setLength(0.08 * span.length());
    this.line(to, from.copy(to).addScaledVector(span, -0.2).add(side), colour);
    this.line(to, from.addScaledVector(side, -2), colour);
  }

  box(low: Vector3, high: Vector3, colour: Color): void {
    for (let corner = 0; corner < 8; corner++) {
      from.set(corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y, corner & 4 ? high.z : low.z);
      for (let axis = 0; axis < 3; axis++) {
        if (!(corner & (1 << axis))) this.line(from, to.copy(from).setComponent(axis, high.getComponent(axis)), colour);
      }
    }
  }

  end(): void {
    this.visible = this.ends > 0;
    this.geometry.setDrawRange(0, this.ends);
    this.buffer.needsUpdate = true;
  }

  private putEnd(point: Vector3, colour: Color): void {
    const at = this.ends++ * STRIDE;
    point.toArray(this.buffer.array, at);
    colour.toArray(this.buffer.array, at + 3);
  }

  private grow(): void {
    const numbers = new Float32Array(STRIDE * Math.max(256, 2 * this.ends));
    numbers.set(this.buffer.array);
    this.buffer = new InterleavedBuffer(numbers, STRIDE);
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(this.buffer, 3, 0))
      .setAttribute("color", new InterleavedBufferAttribute(this.buffer, 3, 3));
  }
}
