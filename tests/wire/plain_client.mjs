// A client written from docs/protocol.md with the stock MessagePack package alone, against the real server.
// Usage: node plain_client.mjs TACTUS
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import net from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { decode, encode } from "@msgpack/msgpack";

const root = new URL("../../", import.meta.url);

const hash = (words) =>
  words.reduce((h, word) => {
    h = Math.imul(h ^ word, 0x9e3779b1);
    return h ^ (h >>> 15);
  }, 0x811c9dc5) >>> 0;
const idWords = (id) => [id % 2 ** 32, Math.floor(id / 2 ** 32)];
const textWords = (text) => [Buffer.byteLength(text), ...Buffer.from(text)];

function valueWords(value) {
  if (typeof value === "boolean") return [1, Number(value)];
  if (typeof value === "string") return [3, ...textWords(value)];
  return [2, (value - Math.floor(value)) * 2 ** 32, Math.floor(value)];
}

async function* messagesOf(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    while (bytes.length >= 4 && bytes.length >= 4 + bytes.readUInt32BE()) {
      const end = 4 + bytes.readUInt32BE();
      yield decode(bytes.subarray(4, end));
      bytes = bytes.subarray(end);
    }
  }
}

class Client {
  bodies = new Map();
  data = new Map();
  builtOnBase = 0;

  static async join(port, fields = {}) {
    const client = new Client();
    client.socket = net.connect(port, "127.0.0.1");
    client.messages = messagesOf(client.socket);
    client.send({ type: "join", protocol: 1, ...fields });
    client.welcome = await client.next("welcome");
    return client;
  }

  send(message) {
    const body = encode(message);
    const length = Buffer.alloc(4);
    length.writeUInt32BE(body.length);
    this.socket.write(Buffer.concat([length, body]));
  }

  async next(type) {
    for (;;) {
      const { value: message } = await this.messages.next();
      assert.ok(message, `the connection closed before a ${type} came`);
      if (message.type === "snapshot") this.apply(message);
      if (message.type === type) return message;
    }
  }

  async run(command) {
    this.send({ type: "command", command });
    return this.next("answer");
  }

  apply({ tick, base, checksum, view, removed = [], bodies = [], data = [] }) {
    if (base === undefined) [this.bodies, this.data] = [new Map(), new Map()];
    else this.builtOnBase++;
    for (const id of removed) [this.bodies, this.data].forEach((map) => map.delete(id));
    for (const body of bodies) this.bodies.set(body.id, { ...this.bodies.get(body.id), ...body });
    for (const { body = 0, key, value } of data) {
      if (!this.data.has(body)) this.data.set(body, new Map());
      if (value === null) this.data.get(body).delete(key);
      else this.data.get(body).set(key, value);
    }
    assert.match(checksum, /^[0-9a-f]{16}$/);
    assert.equal(this.viewChecksum(), view, `the view checksum of tick ${tick}`);
    if (this.socket.writable) this.send({ type: "ack", tick });
  }

  viewChecksum() {
    const scale = (numbers, bits) => numbers.map((number) => number * 2 ** bits);
    const { position_bits, rotation_bits } = this.welcome;
    let sum = 0;
    for (const { id, position, rotation, asleep } of this.bodies.values()) {
      const pose = [...scale(position, position_bits), ...scale(rotation, rotation_bits)];
      sum += hash([...idWords(id), ...pose, Number(asleep)]);
    }
    for (const [owner, values] of this.data) {
      for (const [key, value] of values) sum += hash([...idWords(owner), ...textWords(key), ...valueWords(value)]);
    }
    return sum % 2 ** 32;
  }
}

const values = { team: "blå", score: -1234567890.25, alive: true };

async function spawnsPushesAndReadsSnapshots(port) {
  const player = await Client.join(port);
  const id = player.welcome.next_id;
  const shapes = [{ type: "box", half_extents: [0.5, 0.25, 0.5] }];
  const kite = { op: "spawn", name: "kite", position: [0, 30, 0], mass: 2, gravity_scale: 0, shapes };
  assert.equal((await player.run(kite)).id, id);
  const push = await player.run({ op: "apply_impulse", body: id, impulse: [-12, 0, 0] });
  const { tick } = await player.next("snapshot");
  const seen = player.bodies.get(id);
  assert.deepEqual([seen.name, seen.type, seen.shapes], ["kite", "dynamic", shapes]);
  assert.ok(Math.abs(seen.position[0] + (6 * (tick - push.tick + 1)) / 60) < 0.001);

  const refusal = await player.run({ op: "apply_impulse", body: id, impulse: [NaN, 0, 0] });
  assert.equal(refusal.status, "invalid");
  assert.match(refusal.field, /^impulse/);
  for (const [key, value] of Object.entries(values)) {
    assert.equal((await player.run({ op: "set_data", body: id, key, value })).status, "ok");
  }
  return { player, id };
}

async function aLateJoinerSeesDataEventsAndRemovals(port, player, id) {
  const late = await Client.join(port, { role: "backend", snapshot_rate: 30 });
  await late.next("snapshot");
  assert.deepEqual(Object.fromEntries(late.data.get(id)), values);
  await player.run({ op: "set_data", body: id, key: "team", value: null });
  while (late.data.get(id).has("team")) await late.next("snapshot");

  await late.run({ op: "set_velocity", body: id, velocity: [0, 400, 0] });
  late.send({ type: "command", command: { op: "set_pose", body: id, position: [0, 999990, 0] } });
  assert.deepEqual((await late.next("events")).events, [{ event: "left_world", body: id, name: "kite" }]);
  while (late.bodies.has(id) || late.builtOnBase === 0) await late.next("snapshot");
  late.send({ type: "ping", echo: 5 });
  assert.equal((await late.next("pong")).echo, 5);
  for (const client of [player, late]) {
    client.send({ type: "leave" });
    assert.equal((await client.next("goodbye")).reason, "left");
    client.socket.destroy();
  }
}

function theClientOnTheProtocolPageRuns(port) {
  const [, source] = /```js\n(.*?)```/s.exec(readFileSync(new URL("docs/protocol.md", root), "utf8"));
  const options = { cwd: fileURLToPath(root), input: source, encoding: "utf8", timeout: 60000 };
  assert.match(execFileSync(process.execPath, ["--input-type=module", "-", port], options), /the ball is at/);
}

const server = spawn(process.argv[2], ["serve", "--port", "0", "--ticks", "12000"], {
  env: { ...process.env, TACTUS_KEY: "", TACTUS_BACKEND_KEY: "" },
  stdio: ["ignore", "pipe", "inherit"],
});
const exited = once(server, "exit");
try {
  const [url] = await once(createInterface({ input: server.stdout }), "line");
  const { port } = new URL(url);
  const { player, id } = await spawnsPushesAndReadsSnapshots(port);
  await aLateJoinerSeesDataEventsAndRemovals(port, player, id);
  theClientOnTheProtocolPageRuns(port);
} finally {
  server.kill("SIGTERM");
}
assert.deepEqual(await exited, [0, null]);
