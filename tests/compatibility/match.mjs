// A paused room of everything.json, with clients on WebSocket. It keeps a transcript: a list of
// [client, verb, what], which is stored as MessagePack.
//   send, hear  a frame. A client connects with its first.
//   drop        nothing: the connection breaks.
//   step, kick  a tick or an issuer, for the HTTP API. There is no client.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { decode } from "@msgpack/msgpack";
import WebSocket from "ws";

import { Server } from "../api/server.mjs";
import { tactus } from "../support/serving.mjs";
import { fixture, frozenNames } from "./frozen.mjs";

export const KEYS = { player: "the key of the players", backend: "the key of the backend" };

const PATIENCE = 60000;
const [KEY_NAMES, MESSAGE_NAMES] = [frozenNames("key"), frozenNames("message")];

/** Of a compact message, only the outermost keys and the type get their names. */
export function readFrame(frame) {
  const message = decode(frame, { useBigInt64: true });
  if (!(0 in message)) return message;
  const named = Object.entries(message).map(([key, value]) => [KEY_NAMES[key] ?? key, value]);
  return { ...Object.fromEntries(named), type: MESSAGE_NAMES[message[0]] };
}

/** Records in the folder `replays` of `folder`, and signs with its key `signing`. */
export function serve(test, folder) {
  for (const [role, key] of Object.entries(KEYS)) writeFileSync(`${folder}/${role}`, key);
  const flags = {
    record: `${folder}/replays`,
    "signing-key": `${folder}/signing`,
    "key-file": `${folder}/player`,
    "backend-key-file": `${folder}/backend`,
    "spent-tokens": `${folder}/spent`,
    "token-keys": fixture("token-keys.json"),
    "keyframe-seconds": 1,
    "receipt-seconds": 0,
    "input-timeout": 120000,
  };
  const words = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  return Server.start(test, ["--no-default-room", ...words], { bearer: KEYS.backend });
}

export const replaysIn = (folder) => readdirSync(`${folder}/replays`).sort().map((name) => `${folder}/replays/${name}`);

export function newServerFolder() {
  const folder = mkdtempSync("server-");
  tactus(0, "token", "--new-signing-key", `${folder}/signing`);
  return folder;
}

export class Match {
  transcript = [];
  #clients = new Map();
  #wake = () => {};

  static async start(test) {
    const match = Object.assign(new Match(), { folder: newServerFolder() });
    match.server = await serve(test, match.folder);
    await match.server.expect(201, "PUT everything", { scene: JSON.parse(readFileSync(fixture("everything.json"))), paused: true });
    return match;
  }

  async #connect(name) {
    const client = { socket: new WebSocket(this.server.web), unread: [], hasSent: false };
    client.socket.on("message", (frame) => {
      this.transcript.push([name, "hear", frame]);
      client.unread.push(readFrame(frame));
      this.#wake();
    });
    this.#clients.set(name, client);
    await once(client.socket, "open");
    return client;
  }

  async send(name, frame) {
    const client = this.#clients.get(name) ?? (await this.#connect(name));
    this.transcript.push([name, "send", frame]);
    client.socket.send(frame);
    client.hasSent = true;
  }

  /** Waits for a message of that client's which passes, and which no earlier call has had. */
  async hear(name, passes, explain = (unread) => assert.fail(`${name} got only: ${unread.map(({ type }) => type)}`)) {
    const { unread } = this.#clients.get(name);
    for (const deadline = Date.now() + PATIENCE; !unread.some(passes); ) {
      if (Date.now() > deadline) explain(unread);
      await new Promise((resolve) => setTimeout((this.#wake = resolve), 1000).unref());
    }
    return unread.splice(unread.findIndex(passes), 1)[0];
  }

  /** Waits until the server has read all that was sent, which WebSocket's own ping shows even after a leave. */
  async #settle() {
    for (const client of this.#clients.values()) {
      const { socket, hasSent } = client;
      client.hasSent = false;
      if (!hasSent || socket.readyState !== WebSocket.OPEN) continue;
      await new Promise((resolve) => {
        socket.once("close", resolve).once("pong", () => resolve(socket.off("close", resolve)));
        socket.ping();
      });
    }
  }

  async drop(name) {
    await this.#settle();
    this.transcript.push([name, "drop", null]);
    this.#clients.get(name).socket.terminate();
  }

  async step(tick) {
    await this.#settle();
    this.transcript.push([null, "step", tick]);
    await this.server.expect(200, "POST everything/step", { tick });
  }

  async kick(issuer) {
    await this.#settle();
    this.transcript.push([null, "kick", issuer]);
    await this.server.expect(204, `POST everything/clients/${issuer}/kick`, { reason: "time is up" });
  }
}
