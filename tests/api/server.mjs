// A server, and a caller whose every reply is held to the description.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";

import { program } from "../support/serving.mjs";
import { assertDescribed, assertFits, schemaNamed } from "./contract.mjs";

export const ball = (name, more = {}) => ({ op: "spawn", name, mass: 1, shapes: [{ type: "sphere", radius: 0.5 }], ...more });
export const weightless = (...commands) => ({ world: { gravity: [0, 0, 0] }, commands });
export const newFolder = () => mkdtempSync("replays-");

const PATIENT = ["--api-timeout", "--silence-timeout", "--handshake-timeout", "--max-send-delay"];

export class Server {
  /** It is stopped at the test's end, and must then exit with `status`. `fileBlocks` limits the size of a file. */
  static async start(test, words = [], { status = 0, fileBlocks = "unlimited", ...defaults } = {}) {
    const patient = PATIENT.filter((flag) => !words.includes(flag)).flatMap((flag) => [flag, "120000"]);
    const command = [program, "serve", "--port", "0", "--no-viewer", ...patient, ...words];
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("TACTUS_")));
    const server = Object.assign(new Server(), { defaults, log: "" });
    server.child = spawn("sh", ["-c", `ulimit -f ${fileBlocks} && exec "$@"`, "sh", ...command], { env });
    server.exited = once(server.child, "close");
    server.child.stderr.on("data", (text) => (server.log += text));
    test.after(async () => {
      await server.stop();
      server.agent?.destroy();
      if (server.child.signalCode === "SIGKILL") return;
      // If the test has already failed, the runner shows only that.
      if (server.child.exitCode !== status) console.error(server.log, server.child.signalCode);
      assert.equal(server.child.exitCode, status);
    });
    const urls = [];
    for await (const line of createInterface({ input: server.child.stdout })) if (urls.push(line) === 4) break;
    assert.match(urls[3] ?? server.log, /^https?:\/\/127\.0\.0\.1:\d+\/v1$/);
    [server.tcp, server.udp, server.web, server.url] = [...urls.slice(0, 3), new URL(urls[3])];
    server.library = server.url.protocol === "https:" ? https : http;
    server.agent = new server.library.Agent({ keepAlive: true, ca: defaults.ca });
    return server;
  }

  stop(signal = "SIGINT") {
    this.child.kill(signal);
    return this.exited;
  }

  async open(method, path, body, options) {
    const { bearer, key, headers = {} } = { ...this.defaults, ...options };
    const all = { ...(bearer && { Authorization: `Bearer ${bearer}` }), ...(key && { "Idempotency-Key": key }), ...headers };
    if (body !== undefined && !all["Transfer-Encoding"]) all["Content-Length"] = Buffer.byteLength(body);
    // Given a URL, Node 18's https takes its path in place of the one in the options.
    const { hostname, port } = this.url;
    const request = this.library.request({ hostname, port, method, path, headers: all, agent: this.agent }).end(body);
    request.on("error", () => {});
    return (await once(request, "response"))[0];
  }

  /** `body` is JSON, unless it is text or bytes. */
  async call(method, path, body, options = {}) {
    const sent = typeof body === "object" && !Buffer.isBuffer(body) ? body : undefined;
    const response = await this.open(method, path, sent ? JSON.stringify(sent) : body, options);
    const reply = { status: response.statusCode, headers: response.headers, bytes: await buffer(response) };
    if (reply.headers["content-type"] === "application/json") reply.json = JSON.parse(reply.bytes);
    assertDescribed(method, path, sent, reply);
    return reply;
  }

  /** `request` is such as "PUT a/state", under /v1/rooms, or "GET /healthz". Gives the JSON, or else the bytes. */
  async expect(status, request, body, options) {
    const [method, path] = request.split(" ");
    const reply = await this.call(method, path.startsWith("/") ? path : `/v1/rooms/${path}`, body, options);
    assert.equal(reply.status, status, `${request}: ${reply.bytes}`);
    return reply.json?.error ?? reply.json ?? reply.bytes;
  }

  async body(room, name) {
    return (await this.expect(200, `GET ${room}/bodies`)).bodies.find((body) => body.name === name);
  }

  /** Each sample, under its name and labels. */
  async metrics(query = "") {
    const lines = String(await this.expect(200, `GET /metrics${query}`)).match(/^[^#].*/gm);
    return Object.fromEntries(lines.map((line) => [line.split(" ")[0], Number(line.split(" ")[1])]));
  }

  /** Its `next` gives the next item of one of these types, or of any, with its id; undefined at the end. */
  async listen(room, options) {
    const path = `/v1/rooms/${room}/events`;
    const response = await this.open("GET", path, undefined, options);
    assert.equal(response.statusCode, 200);
    assertDescribed("GET", path, undefined, { status: 200, headers: response.headers });
    const items = itemsOf(response);
    async function next(...types) {
      for (;;) {
        const { value } = await items.next();
        if (!value || types.length === 0 || types.includes(value.type)) return value;
      }
    }
    return { next, close: () => response.destroy() };
  }
}

async function* itemsOf(response) {
  let text = "";
  for await (const piece of response.setEncoding("utf8")) {
    const blocks = (text + piece).split("\n\n");
    text = blocks.pop();
    for (const block of blocks.filter((each) => each !== ":")) {
      const [, id, type, data] = /^id: (\S+)\nevent: (\w+)\ndata: ([^\n]+)$/.exec(block);
      const item = JSON.parse(data);
      assertFits(schemaNamed("StreamItem"), item);
      assert.equal(item.type, type);
      yield { ...item, id };
    }
  }
}
