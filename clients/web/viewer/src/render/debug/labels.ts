// Short texts that stand at points of the world. They are elements, so they stay sharp at any resolution.
import type { Vector3 } from "three";
import { element, setText } from "../../ui/dom.js";
import type { CameraRig } from "../camera.js";

const MOST = 24;
/** Pixels that a label keeps clear. */
const [WIDTH, HEIGHT] = [64, 18];

export class Labels {
  readonly element = element("div", { class: "labels", "aria-hidden": "true" });
  private readonly spans: HTMLElement[] = [];
  private taken: { x: number; y: number }[] = [];

  begin(): void {
    this.taken = [];
  }

  /** A label that would cover an earlier one is left out, so put the most important first. */
  put(camera: CameraRig, at: Vector3, text: () => string): void {
    if (this.taken.length === MOST) return;
    const spot = camera.toScreen(at);
    if (!spot || this.taken.some(({ x, y }) => Math.abs(x - spot.x) < WIDTH && Math.abs(y - spot.y) < HEIGHT)) return;
    const span = (this.spans[this.taken.length] ??= this.element.appendChild(element("span")));
    this.taken.push(spot);
    span.style.translate = `${Math.round(spot.x) + 8}px ${Math.round(spot.y) - 8}px`;
    setText(span, text());
  }

  end(): void {
    this.spans.forEach((span, index) => (span.hidden = index >= this.taken.length));
  }
}
