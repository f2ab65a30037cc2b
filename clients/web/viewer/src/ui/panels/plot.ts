// The last samples of one number, from 0 to a round figure above the largest.
import { element, setText } from "../dom.js";

const SAMPLES = 80;
/** Twice the size on the page, for dense screens. */
const [WIDTH, HEIGHT] = [560, 72];

function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

export class Plot {
  private samples: number[] = [];
  private drawn = false;
  private readonly reading = element("output", { "aria-live": "off" });
  private readonly scale = element("small");
  private readonly canvas = element("canvas", { width: String(WIDTH), height: String(HEIGHT), "aria-hidden": "true" });
  readonly element: HTMLElement;

  /** The scale's top is never under `least`. */
  constructor(
    name: string,
    private readonly unit: string,
    private readonly colour: string,
    private readonly least: number,
  ) {
    this.element = element("figure", { class: "plot" }, element("figcaption", {}, name, this.reading), this.canvas, this.scale);
  }

  clear(): void {
    this.samples = [];
    this.drawn = false;
  }

  add(sample: number): void {
    if (this.samples.push(sample) > SAMPLES) this.samples.shift();
    this.drawn = false;
  }

  draw(): void {
    // Read often or not, this keeps so small a canvas off the GPU, which the world needs.
    const pen = this.canvas.getContext("2d", { willReadFrequently: true });
    if (this.drawn || !pen) return;
    this.drawn = true;
    const last = this.samples.at(-1);
    const top = roundUp(Math.max(this.least, ...this.samples));
    setText(this.reading, last === undefined ? "–" : `${last.toFixed(last < this.least ? 2 : 1)} ${this.unit}`);
    setText(this.scale, String(Number(top.toPrecision(1))));

    const across = (index: number) => (WIDTH * (SAMPLES - this.samples.length + index)) / (SAMPLES - 1);
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    pen.beginPath();
    this.samples.forEach((sample, index) => pen.lineTo(across(index), HEIGHT - 2 - ((HEIGHT - 4) * sample) / top));
    Object.assign(pen, { strokeStyle: this.colour, fillStyle: `${this.colour}33`, lineWidth: 3, lineJoin: "round" });
    pen.stroke();
    pen.lineTo(WIDTH, HEIGHT);
    pen.lineTo(across(0), HEIGHT);
    pen.fill();
  }
}
