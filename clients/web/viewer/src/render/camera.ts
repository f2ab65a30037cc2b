// The eye: an orbit in three dimensions, or a flat view from the side or from above.
import { MathUtils, MOUSE, OrthographicCamera, PerspectiveCamera, type Ray, Raycaster, TOUCH, Vector2, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Framing } from "../model/framing.js";

export type View = "3d" | "side" | "top";

const FIELD_OF_VIEW = 38;
/** Metres from the middle of the picture to its top, for each metre of distance. */
const SLOPE = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
/** The top view leans a hair towards z, which is then down the screen. */
const FLAT_FROM = { side: new Vector3(0, 0, 1), top: new Vector3(0, 1, 1e-5) };
const scratch = new Vector3();

export class CameraRig {
  readonly perspective = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly flat = new OrthographicCamera();
  private readonly controls: OrbitControls;
  private readonly size = new Vector2(1, 1);
  private moved = true;
  /** Kept until the user moves the camera, so that a new shape of window is framed again. */
  private framing: Framing | undefined;
  private readonly orbitFrom = new Vector3(0, 1, 1).normalize();
  private followed: { id: number; position: Vector3 } | undefined;
  view: View = "3d";

  constructor(canvas: HTMLElement) {
    this.perspective.position.set(0, 10, 20);
    this.controls = new OrbitControls(this.perspective, canvas);
    Object.assign(this.controls, { minDistance: 0.2, maxDistance: 20_000, minZoom: 0.01, maxZoom: 100 });
    this.controls.addEventListener("change", () => (this.moved = true));
    this.controls.addEventListener("start", () => (this.framing = undefined));
  }

  get current(): PerspectiveCamera | OrthographicCamera {
    return this.view === "3d" ? this.perspective : this.flat;
  }

  get isAsFramed(): boolean {
    return this.framing !== undefined;
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  /** Metres to the target, or in a flat view as many as would show it at that size. */
  get distance(): number {
    return this.view === "3d" ? this.perspective.position.distanceTo(this.target) : this.flat.top / this.flat.zoom / SLOPE;
  }

  /** Metres beyond which nothing shows. */
  get horizon(): number {
    return 30 + 6 * this.distance;
  }

  resize(width: number, height: number): void {
    this.size.set(Math.max(1, width), Math.max(1, height));
    if (this.framing) this.frame(this.framing);
    else this.place(this.view === "3d" ? this.direction() : this.orbitFrom, this.distance);
  }

  setView(view: View): void {
    const { distance } = this;
    if (this.view === "3d") this.orbitFrom.copy(this.direction());
    this.view = view;
    this.controls.object = this.current;
    this.controls.enableRotate = view === "3d";
    this.controls.mouseButtons.LEFT = view === "3d" ? MOUSE.ROTATE : MOUSE.PAN;
    this.controls.touches.ONE = view === "3d" ? TOUCH.ROTATE : TOUCH.PAN;
    if (this.framing) this.frame(this.framing);
    else this.place(this.orbitFrom, distance);
  }

  /** Backs away until every corner of the box is in the picture. */
  frame(framing: Framing): void {
    const { box, from } = (this.framing = framing);
    if (framing.follow === undefined || framing.follow !== this.followed?.id) box.getCenter(this.target);
    this.orbitFrom.copy(from);
    this.place(from, 1);
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const intoView = this.current.quaternion.clone().invert();
    let distance = 1;
    for (let corner = 0; corner < 8; corner++) {
      const { x, y, z } = scratch.set(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1).multiply(half).applyQuaternion(intoView);
      const height = Math.max((Math.abs(x) * this.size.y) / this.size.x, 1.1 * Math.abs(y));
      distance = Math.max(distance, this.view === "3d" ? height / SLOPE + z : (1.1 * height) / SLOPE);
    }
    this.place(from, distance);
  }

  /** Centres on a body at first, and then moves as it does, so that the user can still pan. */
  follow(body: { id: number; position: Vector3 } | undefined): void {
    if (body) {
      scratch.subVectors(body.position, body.id === this.followed?.id ? this.followed.position : this.target);
      this.target.add(scratch);
      this.current.position.add(scratch);
      this.moved ||= scratch.lengthSq() > 0;
    }
    this.followed = body && { id: body.id, position: (this.followed?.position ?? new Vector3()).copy(body.position) };
  }

  /** For the keyboard: turns or, in a flat view, pans by steps, and multiplies the distance. */
  nudge(right: number, up: number, zoom = 1): void {
    this.framing = undefined;
    if (this.view === "3d") {
      this.controls.rotateLeft(-0.12 * right);
      this.controls.rotateUp(0.08 * up);
    } else {
      this.controls.pan(-40 * right, 40 * up);
    }
    this.place(this.direction(), MathUtils.clamp(this.distance * zoom, this.controls.minDistance, this.controls.maxDistance));
  }

  /** Returns whether it has moved since the last call. */
  settle(): boolean {
    if (!this.moved) return false;
    this.moved = false;
    const { current, horizon } = this;
    current.near = this.view === "3d" ? this.distance / 50 : -2 * horizon;
    current.far = 2 * horizon;
    current.updateProjectionMatrix();
    current.updateMatrixWorld();
    return true;
  }

  /** `x` and `y` are pixels from the canvas's top left. */
  rayThrough(x: number, y: number): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y), this.current);
    return this.view === "3d" ? caster.ray : caster.ray.recast(-this.horizon);
  }

  /** Undefined if it is out of the picture. */
  toScreen(point: Vector3): { x: number; y: number } | undefined {
    const { x, y, z } = scratch.copy(point).project(this.current);
    const inside = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1;
    return inside ? { x: ((x + 1) / 2) * this.size.x, y: ((1 - y) / 2) * this.size.y } : undefined;
  }

  metresPerPixel(at: Vector3): number {
    return (2 * SLOPE * (this.view === "3d" ? this.perspective.position.distanceTo(at) : this.distance)) / this.size.y;
  }

  private direction(): Vector3 {
    return this.current.position.clone().sub(this.target).normalize();
  }

  private place(orbitFrom: Vector3, distance: number): void {
    const aspect = (this.perspective.aspect = this.size.x / this.size.y);
    const top = distance * SLOPE;
    Object.assign(this.flat, { top, bottom: -top, right: top * aspect, left: -top * aspect, zoom: 1 });
    this.current.position.copy(this.target).addScaledVector(this.view === "3d" ? orbitFrom : FLAT_FROM[this.view], distance);
    this.controls.update();
    this.moved = true;
  }
}
