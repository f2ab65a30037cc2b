import NodeSocket from "ws";

export { randomBytes } from "node:crypto";
export { readFile } from "node:fs/promises";

/** The state of a large world is one message. */
const LARGEST_MESSAGE = 2 ** 30;

export function openSocket(url: string): WebSocket {
  return new NodeSocket(url, { maxPayload: LARGEST_MESSAGE, perMessageDeflate: false }) as unknown as WebSocket;
}
