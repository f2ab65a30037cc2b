// The real server as a child process, and stock clients for it. The path of `tactus` is the first argument, or TACTUS.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { decode, encode } from "@msgpack/msgpack";
import WebSocket from "ws";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const program = resolve(process.argv[2] ?? process.env.TACTUS ?? joinPath(root, "build/release/bin/tactus"));
const env = { ...process.env, TACTUS_KEY: "", TACTUS_BACKEND_KEY: "", TACTUS_TOKEN: "" };

export function enterScratchFolder() {
  const folder = mkdtempSync(joinPath(tmpdir(), "tactus-"));
  process.chdir(folder);
  process.on("exit", () => rmSync(folder, { recursive: true }));
}

/** Runs `tactus`, checks its exit status, and returns all that it printed. */
export function tactus(status, ...words) {
  const result = spawnSync(program, words, { env, encoding: "utf8", timeout: 120000 });
  assert.equal(result.status, status, result.stdout + result.stderr);
  return (result.stdout + result.stderr).trim();
}

/** The same without waiting. It must succeed, and gives its standard output. */
export async function startTactus(...words) {
  return (await promisify(execFile)(program, words, { env, timeout: 120000 })).stdout;
}

/** Runs `play` against a server, which must then stop cleanly. */
export async function withServer(words, play) {
  const child = spawn(program, ["serve", "--port", "0", "--ticks", "12000", ...words], { env });
  const exited = once(child, "close");
  const server = { log: "", stop: () => (child.kill("SIGTERM"), exited) };
  child.stderr.on("data", (text) => (server.log += text));
  try {
    const urls = [];
    for await (const line of createInterface({ input: child.stdout })) if (urls.push(line) === 3) break;
    assert.equal(urls.length, 3, server.log);
    [server.tcp, server.udp, server.web] = urls;
    await play(server);
  } finally {
    await server.stop();
  }
  assert.equal(child.exitCode, 0, server.log);
}

/** Leaves NAME.pem, which signs itself, and NAME.key. */
export function makeCertificate(name, subject = "IP:127.0.0.1") {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test";
  const files = `-addext subjectAltName=${subject} -keyout ${name}.key -out ${name}.pem`;
  execFileSync("openssl", `${request} ${files}`.split(" "), { stdio: "ignore" });
  return { ca: readFileSync(`${name}.pem`), key: readFileSync(`${name}.key`) };
}

export async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 1200, `this never held: ${holds}`);
    await sleep(50);
  }
}

export class WebClient {
  static async open(url, options = {}) {
    const client = new WebClient();
    client.socket = new WebSocket(url, options);
    client.messages = on(client.socket, "message", { close: ["close"] });
    await once(client.socket, "open");
    return client;
  }

  /** Its `reply` is the welcome or the goodbye. */
  static async join(url, fields = {}, options = {}) {
    const client = await WebClient.open(url, options);
    client.send({ type: "join", protocol: 1, ...fields });
    client.reply = await client.next("welcome", "goodbye");
    return client;
  }

  send(message) {
    this.socket.send(encode(message));
  }

  async next(...types) {
    assert.notEqual(this.reply?.type, "goodbye", JSON.stringify(this.reply));
    for (;;) {
      const { value } = await this.messages.next();
      if (!value) throw new Error(`the socket closed before any ${types.join(" or ")}`);
      const message = decode(value[0]);
      if (types.includes(message.type)) return message;
      assert.notEqual(message.type, "goodbye", JSON.stringify(message));
    }
  }

  run(command) {
    this.send({ type: "command", command });
    return this.next("answer");
  }
}
