// Draws the layers, and only when the picture would differ from the last.
import { PerspectiveCamera, Scene, Vector2, WebGLRenderer } from "three";
import { element } from "../ui/dom.js";
import { CameraRig } from "./camera.js";
import { OverlayLayer } from "./debug/overlays.js";
import type { Layer, Sight } from "./layer.js";
import { BodyLayer } from "./layers/bodies.js";
import { CordLayer } from "./layers/cords.js";
import { FlashLayer } from "./layers/flashes.js";
import { GroundLayer } from "./layers/ground.js";
import { MediaLayer } from "./layers/media.js";
import { WaterLayer } from "./layers/water.js";
import { WheelLayer } from "./layers/wheels.js";
import { Lighting } from "./lighting.js";
import type { Level, Quality } from "./quality.js";

const MOST_PIXEL_RATIO = 2;

function makeRenderer(canvas: HTMLCanvasElement, antialias: boolean): WebGLRenderer | undefined {
  const context = canvas.getContext("webgl2", { antialias, alpha: false, powerPreference: "high-performance" });
  if (!context) return undefined;
  const renderer = new WebGLRenderer({ canvas, context, antialias });
  renderer.shadowMap.enabled = true;
  // So that the count of calls takes in the shadows' pass.
  renderer.info.autoReset = false;
  return renderer;
}

export class Stage {
  readonly canvas = element("canvas", { tabindex: "0", role: "application", "aria-label": "The world. Press ? for keys." });
  /** Undefined without WebGL. All but the picture works then. */
  readonly renderer: WebGLRenderer | undefined;
  readonly scene = new Scene();
  readonly camera = new CameraRig(this.canvas);
  /** The camera while a headset is worn. */
  readonly headset = new PerspectiveCamera(50, 1, 0.05, 2000);
  readonly flashes = new FlashLayer();
  readonly overlays = new OverlayLayer();
  /** How many have been drawn. */
  pictures = 0;

  private readonly layers: Layer[] = [
    new BodyLayer(),
    new GroundLayer(),
    new WheelLayer(),
    new CordLayer(),
    new WaterLayer(),
    new MediaLayer(),
    this.flashes,
    this.overlays,
  ];
  private readonly lighting = new Lighting(this.scene);
  private readonly size = new Vector2();
  private sizedFor: Level | undefined;
  private stale = true;
  private drawnAt = -Infinity;
  private drewLastFrame = false;

  constructor(readonly quality: Quality) {
    this.renderer = makeRenderer(this.canvas, quality.choice !== "low");
    this.scene.add(...this.layers.map((layer) => layer.object));
    this.canvas.addEventListener("webglcontextrestored", () => this.invalidate());
    new ResizeObserver(() => this.resize()).observe(this.canvas);
  }

  invalidate(): void {
    this.stale = true;
  }

  resize(): void {
    this.size.set(this.canvas.clientWidth, this.canvas.clientHeight);
    this.camera.resize(this.size.x, this.size.y);
    this.sizedFor = undefined;
  }

  /** `simulated` is the milliseconds since the last frame that went on the world and not on drawing. */
  present(sight: Sight, simulated: number): void {
    const { renderer, quality } = this;
    if (this.camera.settle()) this.stale = true;
    if (!renderer) return;
    const inHeadset = renderer.xr.isPresenting;
    if (this.drewLastFrame && !inHeadset) quality.record(sight.now - this.drawnAt - simulated);
    const { level } = quality;
    for (const layer of this.layers) if (layer.isStale?.(sight)) this.stale = true;
    const due = (this.stale || level !== this.sizedFor) && sight.now - this.drawnAt >= level.interval;
    this.drewLastFrame = due || inHeadset;
    if (!this.drewLastFrame) return;

    if (level !== this.sizedFor && !inHeadset) {
      renderer.setDrawingBufferSize(this.size.x, this.size.y, level.resolution * Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
      this.sizedFor = level;
    }
    this.lighting.update(this.camera, level.shadows, sight.night);
    for (const layer of this.layers) layer.draw(sight);
    renderer.info.reset();
    renderer.render(this.scene, inHeadset ? this.headset : this.camera.current);
    this.stale = false;
    this.drawnAt = sight.now;
    this.pictures++;
  }
}
