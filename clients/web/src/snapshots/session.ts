import { type Closing, TactusError } from "../client.js";
import { Link, makeNonce } from "../net/link.js";
import type { Room } from "../net/room.js";
import { messageOf, pack } from "../packing.js";
import { readMessage } from "./compact.js";
import type { Message, Welcome } from "./messages.js";

const PROTOCOL = 1;
/** In ms. The first attempt to resume comes at once. */
const PING_INTERVAL = 1000;
const LEAST_BACKOFF = 250;
const MOST_BACKOFF = 4000;
/** The server does not keep these for a resume. */
const UNCOUNTED = new Set(["welcome", "goodbye", "snapshot", "pong", "timing", "media"]);
/** A goodbye for one of these ends only the connection. */
const PASSING_REASONS = new Set(["timeout", "too_slow", "unready", "full", "restarting"]);

export interface SessionListener {
  /** At the join, and again at each resume. In a new epoch the room has been taken up from its replay. */
  welcomed(welcome: Welcome, isNewEpoch: boolean): void;
  /** How many queries have been sent. */
  queryCount(): number;
  /** It may throw if the message makes no sense, which closes the session. */
  received(message: Message): void;
  closed(): void;
}

/** The part of docs/protocol.md that joins, keeps the connection alive and resumes with nothing lost or repeated. */
export class Session {
  readonly link: Link;
  roundTrip = 0;
  resumes = 0;
  /** How many counted messages have come. */
  received = 0;
  /** Frames that the server may not have had, by their number. */
  readonly unanswered = { commands: new Map<number, Uint8Array>(), queries: new Map<number, Uint8Array>() };
  #welcome: Welcome | undefined;
  #epoch = 0;
  #isUp = false;
  readonly #join: object;
  #attempt: number;
  #backoff = 0;
  #lostAt = performance.now();
  #heardAt = performance.now();
  #redial: ReturnType<typeof setTimeout> | undefined;
  readonly #heartbeat: ReturnType<typeof setInterval>;

  constructor(
    url: string,
    join: object,
    private readonly timeout: number,
    private readonly room: Room,
    private readonly listener: SessionListener,
  ) {
    this.link = new Link(url, { received: (bytes) => this.#receive(bytes), failed: (cause) => this.#lose(cause, 0) });
    this.#join = "resume" in join ? { ...join, fresh: true } : { ...join, resumable: true, nonce: makeNonce() };
    // One that takes a session over cannot know the last attempt, and so counts from its clock.
    this.#attempt = "resume" in join ? Date.now() : 0;
    this.#dial();
    this.#heartbeat = setInterval(() => this.#beat(), Math.min(PING_INTERVAL, timeout / 4));
  }

  /** While the session is interrupted it is dropped. */
  send(message: Uint8Array): void {
    if (this.#isUp) this.link.send(message);
  }

  close(closing: Closing): void {
    this.#isUp = false;
    clearInterval(this.#heartbeat);
    clearTimeout(this.#redial);
    this.link.hangUp();
    this.listener.closed();
    this.room.close(closing);
  }

  #ping(): void {
    this.send(pack({ type: "ping", echo: Math.round(performance.now()), received: this.received }));
  }

  #beat(): void {
    const silence = performance.now() - this.#heardAt;
    if (this.#redial === undefined && silence > this.timeout) this.#lose(`the server was silent for ${Math.round(silence)} ms`, 0);
    else this.#ping();
  }

  #receive(bytes: Uint8Array): void {
    this.#heardAt = performance.now();
    try {
      this.#handle(readMessage(bytes));
    } catch (error) {
      if (error instanceof TactusError) this.close({ reason: error.reason, message: error.message });
      else this.close({ reason: "damaged", message: `the server sent what makes no sense: ${messageOf(error)}` });
    }
  }

  #handle(message: Message): void {
    if (!UNCOUNTED.has(message.type)) this.received++;
    if (message.type === "welcome") {
      this.#start(message);
    } else if (message.type === "goodbye") {
      const { reason, message: why = reason, retry_after: retryAfter } = message;
      if (this.#welcome?.secret && PASSING_REASONS.has(reason)) this.#lose(why, retryAfter ?? 0);
      else this.close({ reason, message: why, ...(retryAfter ? { retryAfter } : {}) });
    } else if (message.type === "pong") {
      const sample = Math.max(performance.now() - (message.echo ?? 0), 0);
      this.roundTrip = this.roundTrip === 0 ? sample : (this.roundTrip + sample) / 2;
    } else {
      this.listener.received(message);
    }
  }

  #start(welcome: Welcome): void {
    const isResume = this.#welcome !== undefined;
    const isNewEpoch = isResume && (welcome.epoch ?? 0) !== this.#epoch;
    this.#epoch = welcome.epoch ?? 0;
    this.#welcome = { ...this.#welcome, ...welcome };
    this.#isUp = true;
    this.#attempt = isResume ? this.#attempt : (welcome.attempt ?? 1);
    this.received = welcome.received ?? 0;
    for (const [sequence, frame] of this.unanswered.commands) if (sequence > (welcome.sequence ?? 0)) this.send(frame);
    for (const [echo, frame] of this.unanswered.queries) if (isNewEpoch || echo > (welcome.query_count ?? 0)) this.send(frame);
    this.listener.welcomed(welcome, isNewEpoch);
    this.#ping();
    if (!isResume) return;
    this.resumes++;
    this.room.resume(isNewEpoch ? welcome.tick : undefined);
  }

  #lose(cause: string, wait: number): void {
    const now = performance.now();
    const { secret, resume_timeout: patience = 0 } = this.#welcome ?? {};
    const wasUp = this.#isUp;
    if (wasUp) this.#lostAt = now;
    // The server may have noticed the loss later than the client did.
    const canRetry = this.#welcome ? secret !== undefined : this.link.hasConnected;
    if (!canRetry || now - this.#lostAt > patience + this.timeout) {
      this.close({ reason: "unreachable", message: cause });
      return;
    }
    this.#backoff = wasUp ? 0 : Math.min(Math.max(2 * this.#backoff, LEAST_BACKOFF), MOST_BACKOFF);
    this.#isUp = false;
    this.link.hangUp();
    this.#redial = setTimeout(() => this.#dial(), Math.max(wait, this.#backoff));
    if (wasUp) this.room.interrupt(cause);
  }

  #progress(): object {
    return { received: this.received, epoch: this.#epoch, query_count: this.listener.queryCount() - this.unanswered.queries.size };
  }

  #dial(): void {
    const fields = this.#welcome ? { resume: this.#welcome.secret, ...this.#progress() } : this.#join;
    const join = pack({ type: "join", protocol: PROTOCOL, ...fields, attempt: ++this.#attempt });
    this.#redial = undefined;
    this.#heardAt = performance.now();
    this.link.dial();
    this.link.send(join);
  }
}
