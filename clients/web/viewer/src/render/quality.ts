// Trades sharpness for frames on a slow machine.
export interface Level {
  /** The share of the screen's pixels along each side. */
  resolution: number;
  /** Texels along the shadow map's side; 0 for no shadows. */
  shadows: number;
  /** The least milliseconds between pictures, which leaves time for the simulation and the network. */
  interval: number;
}

export const QUALITY_CHOICES = ["auto", "high", "low"] as const;
export type QualityChoice = (typeof QUALITY_CHOICES)[number];

const LEVELS: readonly Level[] = [
  { resolution: 1, shadows: 2048, interval: 0 },
  { resolution: 0.75, shadows: 1024, interval: 0 },
  { resolution: 0.5, shadows: 1024, interval: 0 },
  { resolution: 0.5, shadows: 0, interval: 0 },
  { resolution: 0.5, shadows: 0, interval: 100 },
];
const LOWEST = LEVELS.length - 1;

/** Milliseconds for a picture. A screen held to 30 Hz to save power is not slow. */
const [SLOW, QUICK] = [42, 19];
/** Slow pictures in a row. Fewer are put down to a hiccup, such as compiling a shader. */
const SLOW_RUN = 5;

export class Quality {
  choice: QualityChoice = "auto";
  private step = 0;
  private slowRun = 0;
  private quickRun = 0;
  /** Quick pictures before a better level is tried. It doubles at each try, so that the level settles. */
  private patience = 90;

  get level(): Level {
    return LEVELS[{ auto: this.step, high: 0, low: LOWEST }[this.choice]] as Level;
  }

  /** Takes the milliseconds from a picture to the next frame, less those spent simulating. */
  record(milliseconds: number): void {
    this.slowRun = milliseconds > SLOW ? this.slowRun + 1 : 0;
    this.quickRun = milliseconds < QUICK ? this.quickRun + 1 : 0;
    if (this.slowRun >= SLOW_RUN && this.step < LOWEST) {
      this.step++;
      this.slowRun = 0;
    } else if (this.quickRun >= this.patience && this.step > 0) {
      this.step--;
      this.quickRun = 0;
      this.patience *= 2;
    }
  }
}
