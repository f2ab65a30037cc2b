import { openSocket, randomBytes } from "#platform";

import { type Impairment, TactusError } from "../client.js";
import { messageOf } from "../packing.js";
import { DelayLine } from "./delay-line.js";

export interface LinkListener {
  received(message: Uint8Array): void;
  /** Once, after the last message, unless the link was hung up first. */
  failed(cause: string): void;
}

/** Takes the address of the viewer too, which is on the same port. */
function socketUrl(url: string): string {
  if (!/^(ws|http)s?:\/\//i.test(url)) throw new TactusError("invalid", `"${url}" must start with ws:// or wss://`);
  return url.replace(/^http/i, "ws").replace(/#.*/, "");
}

/** Lets a join be sent again if its welcome is lost. */
export function makeNonce(): string {
  return Array.from(randomBytes(16), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A WebSocket to one server, which can be dialled again and impaired. */
export class Link {
  bytesReceived = 0;
  bytesSent = 0;
  /** Whether any connection has been made. */
  hasConnected = false;
  readonly #url: string;
  readonly #impairment: Impairment = { roundTrip: 0, loss: 0 };
  readonly #outgoing = new DelayLine(this.#impairment);
  readonly #incoming = new DelayLine(this.#impairment);
  #socket: WebSocket | undefined;
  #unsent: Uint8Array[] = [];

  constructor(
    url: string,
    private readonly listener: LinkListener,
  ) {
    this.#url = socketUrl(url);
  }

  impair({ roundTrip, loss }: Impairment): void {
    if (!(roundTrip >= 0 && roundTrip <= 60_000 && loss >= 0 && loss <= 0.5))
      throw new RangeError("roundTrip must be from 0 to 60,000 ms, and loss from 0 to 0.5");
    Object.assign(this.#impairment, { roundTrip, loss });
  }

  /** Drops any earlier connection. Sending works at once. */
  dial(): void {
    this.hangUp();
    let socket: WebSocket;
    try {
      socket = this.#socket = openSocket(this.#url);
    } catch (error) {
      throw new TactusError("invalid", messageOf(error));
    }
    const whileCurrent = (act: () => void): void => this.#incoming.pass(() => this.#socket === socket && act());
    let cause = `could not connect to ${this.#url}`;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      cause = "the connection was lost";
      this.hasConnected = true;
      for (const message of this.#unsent.splice(0)) socket.send(message);
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) =>
      whileCurrent(() => {
        this.bytesReceived += data.byteLength;
        this.listener.received(new Uint8Array(data));
      });
    // Only Node says why. A browser keeps that from the page.
    socket.onerror = (event) => void (cause += "message" in event ? `: ${String(event.message)}` : "");
    socket.onclose = () =>
      whileCurrent(() => {
        this.#socket = undefined;
        this.listener.failed(cause);
      });
  }

  send(message: Uint8Array): void {
    const socket = this.#socket;
    if (!socket) return;
    this.bytesSent += message.length;
    this.#outgoing.pass(() => {
      if (socket.readyState === socket.OPEN) socket.send(message);
      else if (socket.readyState === socket.CONNECTING) this.#unsent.push(message);
    });
  }

  /** What has been sent still goes. */
  hangUp(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#outgoing.flush();
    this.#unsent = [];
    socket?.close();
  }
}
