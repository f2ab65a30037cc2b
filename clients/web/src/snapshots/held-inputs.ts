import { pack } from "../packing.js";

interface Sample {
  body: number;
  axes: number[];
  buttons: number;
}

/** Sends each input when it changes, and keeps the server from taking its sender for silent. */
export class HeldInputs {
  /** The last for each body. */
  readonly #held = new Map<number, Sample>();
  #sequence = 0;
  #reminder: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly send: (message: Uint8Array) => void) {}

  set(body: number, axes: readonly number[], buttons: number): void {
    const last = this.#held.get(body);
    if (last?.buttons === buttons && last.axes.length === axes.length && axes.every((axis, i) => axis === last.axes[i])) return;
    const sample = { body, axes: [...axes], buttons };
    this.#held.set(body, sample);
    this.#say(sample);
  }

  /** For a body that is no longer the client's to steer. Its input would be refused for ever, or act with the next loan. */
  letGo(body: number): void {
    this.#say({ body, axes: [], buttons: 0 });
    this.forget(body);
  }

  /** For a body that has left the view. */
  forget(body: number): void {
    this.#held.delete(body);
  }

  /** At each welcome. `timeout` is the server's, in ms. */
  start(timeout: number): void {
    this.stop();
    for (const sample of this.#held.values()) this.#say(sample);
    this.#reminder = setInterval(() => this.#held.size > 0 && this.#say({}), Math.max(timeout / 4, 10));
  }

  stop(): void {
    clearInterval(this.#reminder);
  }

  #say(sample: Partial<Sample>): void {
    this.send(pack({ type: "input", input_sequence: ++this.#sequence, ...sample }));
  }
}
