// Clients written from the snapshot pages, against the real server. Usage: node clients.mjs TACTUS
import assert from "node:assert/strict";
import { randomBytes, randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { decode } from "@msgpack/msgpack";
import { SignJWT } from "jose";

import { enterScratchFolder, WebClient, withServer } from "../support/serving.mjs";

const page = readFileSync(new URL("../../docs/snapshot-coding.md", import.meta.url), "utf8");
const blocks = (kind) => [...page.matchAll(new RegExp("```" + kind + "\\r?\\n([^`]|`[^`])*```", "g"))]
  .map(([block]) => block.slice(3 + kind.length, -3));
const PoseDecoder = new Function(blocks("js").join("") + "return PoseDecoder;")();
const poseOf = (id, motion) => [id, ...motion.words.map((word) => word + 0), motion.asleep];

enterScratchFolder();
const ball = [{ type: "sphere", radius: 0.5 }];

test("the decoder on the page reads the page's vectors", () => {
  const decoder = new PoseDecoder({ rotation_bits: 9, tick_rate: 60 });
  const vectors = blocks("vectors")[0].trim().split(/\r?\n\r?\n/);
  assert.equal(vectors.length, 6);
  for (const vector of vectors) {
    const [[, tick, , base, , hex], ...poses] = vector.split("\n").map((line) => line.trim().split(" "));
    const motions = decoder.decode(Number(tick), Number(base), Buffer.from(hex, "hex"));
    assert.deepEqual([...motions].sort(([a], [b]) => a - b).map(([id, motion]) => poseOf(id, motion)),
                     poses.map((pose) => pose.map(Number)));
  }
});

const hash = (words) =>
  words.reduce((h, word) => {
    h = Math.imul(h ^ word, 0x9e3779b1);
    return h ^ (h >>> 15);
  }, 0x811c9dc5) >>> 0;
const sumOf = (motions) => [...motions].reduce(
  (sum, [id, motion]) => (sum + hash([id % 2 ** 32, Math.floor(id / 2 ** 32), ...motion.words, motion.asleep])) >>> 0, 0);

// It drops some snapshots and acknowledges others late, as a bad network would.
async function followCoded(server, fields) {
  const [TYPE, TICK, BASE, VIEW, CODED, PARTIAL, SNAPSHOT] = [0, 1, 26, 27, 95, 96, 5];
  const client = await WebClient.join(server.web, { compact: true, coding: 1, ...fields });
  assert.equal(client.reply.coding, 1);
  const decoder = new PoseDecoder(client.reply);
  const view = new Map();
  const acks = [];
  const counts = { poses: 0, partial: 0 };
  let last = { tick: -Infinity, seen: 0 };
  for (let number = 0; number < 360; number++) {
    const message = decode((await client.messages.next()).value[0]);
    if (message[TYPE] !== SNAPSHOT || number % 7 === 3) continue;
    const motions = decoder.decode(message[TICK], message[BASE] ?? 0, message[CODED]);
    if (!message[BASE]) view.clear();
    motions.forEach((motion, id) => view.set(id, motion));
    assert.equal(sumOf(message[PARTIAL] ? motions : view), message[VIEW]);
    counts.poses += motions.size;
    counts.partial += message[PARTIAL] ? 1 : 0;

    const gap = message[TICK] - last.tick;
    last = { tick: message[TICK], seen: gap > 32 ? 0 : ((last.seen * 2 + 1) << (gap - 1)) >>> 0 };
    acks.push({ type: "ack", ...last });
    if (acks.length > 4) client.send(acks.splice(0, 2)[1]);
  }
  return counts;
}

test("the decoder on the page follows a server's tumbling boxes, with and without a budget", () => {
  const boxes = Array.from({ length: 40 }, (_, i) => ({
    op: "spawn", tick: 1 + 5 * i, position: [i % 4, 1 + (i % 3), (i % 5) * 1.5], angular_velocity: [i % 7, 3, -(i % 11)],
    shapes: [{ type: "box", half_extents: [0.2, 0.3, 0.25] }],
  }));
  const ground = { op: "spawn", type: "static", shapes: [{ type: "plane" }] };
  writeFileSync("boxes.json", JSON.stringify({ world: { tick_rate: 120 }, commands: [ground, ...boxes] }));
  return withServer(["boxes.json"], async (server) => {
    const [free, tight] = await Promise.all([
      followCoded(server, { position_bits: 11, rotation_bits: 15 }),
      followCoded(server, { position_bits: 9, rotation_bits: 9, budget: 8000 }),
    ]);
    assert.ok(free.poses > 500 && free.partial === 0 && tight.partial > 10, JSON.stringify([free, tight]));
  });
});

test("a token's view limits hold, whatever the player asks for", async () => {
  const secret = Buffer.from(randomBytes(32).toString("hex"));
  writeFileSync("secret", secret);
  const posts = [0, 8, 16, 24].map((x) => ({ op: "spawn", name: `post ${x}`, type: "static", position: [x, 0, 0], shapes: ball }));
  writeFileSync("posts.json", JSON.stringify({ commands: posts }));
  const sign = (grants) => new SignJWT({ room: "default", sub: "ada", jti: randomUUID(), grants })
    .setIssuedAt().setExpirationTime("10m").setProtectedHeader({ alg: "HS256" }).sign(secret);
  const names = async (client) => ((await client.next("snapshot")).bodies ?? []).map((body) => body.name);

  await withServer(["posts.json", "--token-keys", "secret"], async (server) => {
    const region = { min: [5, -9, -9], max: [99, 9, 9] };
    const player = await WebClient.join(server.web, { token: await sign({ view_radius: 10, view_region: region }) });
    assert.deepEqual(await names(player), []);
    player.send({ type: "interest", centre: [24, 0, 0], radius: 1000 });
    await player.run({ op: "spawn", name: "me", position: [7, 3, 0], gravity_scale: 0, shapes: ball });
    assert.deepEqual(await names(player), ["post 8", "post 16", "me"]);
  });
});
