import { Link } from "../net/link.js";
import type { Engine } from "./module.js";
import { type Notice, readNotice } from "./notices.js";

const LENGTH_SIZE = 4;
/** In ms: the longest that the session is left alone. */
const LONGEST_WAIT = 1000;

/** It never goes back, and goes on rising across a reload, by which a server orders takeovers of a session. */
export function sessionTime(now = performance.now()): number {
  return performance.timeOrigin + now;
}

/** Puts the C session on a WebSocket and a timer. */
export class Driver {
  readonly link: Link;
  /** The session's address, or 0 once it is freed. */
  session: number;
  #linkNumber = 0;
  #isStopped = false;
  #isTelling = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #due = Infinity;

  /** `options` are those of docs/bindings.md. */
  constructor(
    private readonly engine: Engine,
    url: string,
    options: object,
    private readonly listener: (notice: Notice) => void,
  ) {
    this.link = new Link(url, {
      received: (message) => this.#feed(() => engine.giveBytes(message).call("session_give", this.session)),
      failed: (cause) => this.#feed(() => engine.give(cause).call("session_fail", this.session)),
    });
    this.session = engine.give(options).require("session_create", sessionTime());
    try {
      this.run();
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** Tells what there is to tell and sends what there is to send. A listener that calls it gets that done on its return. */
  run(): void {
    if (this.#isTelling) return;
    this.#tellNotices();
    if (this.#isStopped) return;
    const due = this.engine.call("session_advance", this.session, sessionTime());
    this.#tellNotices();
    if (this.#isStopped) return;
    this.#followSession();
    this.flush();
    this.#wakeAt(Math.min(due, sessionTime() + LONGEST_WAIT));
  }

  flush(): void {
    this.engine.call("session_output", this.session);
    const output = this.engine.outbox().slice();
    const lengths = new DataView(output.buffer);
    for (let at = 0, end = 0; at < output.length; at = end) {
      end = at + LENGTH_SIZE + lengths.getUint32(at);
      this.link.send(output.subarray(at + LENGTH_SIZE, end));
    }
  }

  /** The session can still be read. */
  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    this.link.hangUp();
  }

  free(): void {
    this.stop();
    if (this.session !== 0) this.engine.call("session_destroy", this.session);
    this.session = 0;
  }

  #feed(give: () => void): void {
    give();
    this.run();
  }

  #tellNotices(): void {
    this.#isTelling = true;
    try {
      while (!this.#isStopped && this.engine.call("session_notice", this.session, sessionTime())) this.listener(readNotice(this.engine.outbox()));
    } finally {
      this.#isTelling = false;
    }
  }

  #followSession(): void {
    const wanted = this.engine.call("session_link_number", this.session);
    if (wanted === this.#linkNumber) return;
    this.#linkNumber = wanted;
    if (wanted === 0) this.link.hangUp();
    else this.link.dial();
  }

  /** Messages come many times between two wakings, so a timer that is early enough is kept. */
  #wakeAt(due: number): void {
    if (due >= this.#due) return;
    clearTimeout(this.#timer);
    this.#due = due;
    this.#timer = setTimeout(() => this.#feed(() => (this.#due = Infinity)), Math.max(due - sessionTime(), 1));
  }
}
