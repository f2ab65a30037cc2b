import type { Notifier } from "./client.js";

type Listener = (notice: never) => void;

export class Listeners<Notices> implements Notifier<Notices> {
  readonly #byName = new Map<keyof Notices, Listener[]>();
  #held: (() => void)[] | undefined;

  on<Name extends keyof Notices>(name: Name, listener: (notice: Notices[Name]) => void): () => void {
    const listeners = (): Listener[] => this.#byName.get(name) ?? [];
    this.#byName.set(name, [...listeners(), listener]);
    return () => void this.#byName.set(name, listeners().filter((other) => other !== listener));
  }

  /** What a listener throws is reported as uncaught, and stops neither the others nor the teller. */
  tell<Name extends keyof Notices>(name: Name, notice: Notices[Name]): void {
    if (this.#held) {
      this.#held.push(() => this.tell(name, notice));
      return;
    }
    for (const listener of this.#byName.get(name) ?? []) {
      try {
        listener(notice as never);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }

  /** Nothing is told after it. */
  tellLast<Name extends keyof Notices>(name: Name, notice: Notices[Name]): void {
    if (this.#held) {
      this.#held.push(() => this.tellLast(name, notice));
      return;
    }
    this.tell(name, notice);
    this.#byName.clear();
  }

  /** Keeps notices back until `release`, for while nobody can be listening yet. */
  hold(): void {
    this.#held = [];
  }

  release(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const tell of held) tell();
  }
}
