// Turns keys and the on-screen stick into the held input of the selected character or vehicle.
import { MathUtils, Vector3 } from "three";
import type { Item } from "../model/catalogue.js";
import type { Viewer } from "../viewer.js";

/** By the key's place, so that they lie alike on every layout. */
const KEYS = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  ahead: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  action: ["Space"],
};
/** m/s. Above it, asking for the other direction brakes. */
const ROLLING = 1;
const UP = new Vector3(0, 1, 0);

export class Driver {
  readonly stick = { right: 0, ahead: 0, action: false };
  private readonly down = new Set<string>();
  /** A press that ended before any frame saw it still counts for one. */
  private readonly tapped = new Set<string>();
  private sent: { body: number; input: string } | undefined;

  constructor(private readonly viewer: Viewer) {
    viewer.on("frame", () => this.update());
    viewer.on("leaving", () => this.letGo());
    addEventListener("keyup", ({ code }) => this.down.delete(code));
    addEventListener("blur", () => this.down.clear());
    // A hidden tab has no frames, and would hold its last input.
    document.addEventListener("visibilitychange", () => this.letGo());
  }

  get active(): boolean {
    const { driving, playable, selection } = this.viewer;
    return driving !== undefined && playable !== undefined && selection !== undefined;
  }

  /** Returns whether the key is one that drives. */
  press(code: string): boolean {
    if (!this.active || !Object.values(KEYS).flat().includes(code)) return false;
    this.down.add(code);
    this.tapped.add(code);
    return true;
  }

  private holds(name: keyof typeof KEYS): number {
    return Number(KEYS[name].some((code) => this.down.has(code) || this.tapped.has(code)));
  }

  private update(): void {
    const { selection, playable, driving } = this.viewer;
    if (!this.active || selection?.id !== this.sent?.body) this.letGo();
    if (!selection || !playable || !driving) return;
    const right = MathUtils.clamp(this.stick.right + this.holds("right") - this.holds("left"), -1, 1);
    const ahead = MathUtils.clamp(this.stick.ahead + this.holds("ahead") - this.holds("back"), -1, 1);
    const buttons = this.stick.action ? 1 : this.holds("action");
    this.tapped.clear();
    // Until the user does something, whatever else steers the body goes on doing so.
    if (!right && !ahead && !buttons) {
      this.letGo();
      return;
    }
    const axes = driving === "vehicle" ? this.pedals(selection, right, ahead) : this.walk(selection, right, ahead);
    const input = [...axes.map((axis) => axis.toFixed(2)), buttons].join();
    if (input === this.sent?.input) return;
    playable.setInput(selection.id, axes, buttons);
    this.sent = { body: selection.id, input };
    this.viewer.followed = selection.id;
  }

  private pedals({ id, rotation }: Item, right: number, ahead: number): number[] {
    const velocity = new Vector3(...(this.viewer.playable?.body(id)?.velocity ?? []));
    const speed = velocity.dot(new Vector3(0, 0, 1).applyQuaternion(rotation));
    return speed * Math.sign(ahead) < -ROLLING ? [0, right, Math.abs(ahead)] : [ahead, right, 0];
  }

  /** A character never turns, so the stick is turned by the camera. */
  private walk({ rotation }: Item, right: number, ahead: number): number[] {
    const across = new Vector3(1, 0, 0).applyQuaternion(this.viewer.stage.camera.current.quaternion).setY(0).normalize();
    const way = UP.clone().cross(across).multiplyScalar(ahead).addScaledVector(across, right).clampLength(0, 1);
    way.applyQuaternion(rotation.clone().invert()).clampScalar(-1, 1);
    return [way.x, way.z];
  }

  private letGo(): void {
    if (this.sent && this.viewer.catalogue?.find(this.sent.body)) this.viewer.playable?.setInput(this.sent.body, []);
    this.sent = undefined;
  }
}
