// One match with many features at once, through a server that is killed twice. The room is paused and stepped, so the
// match takes no real time.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { enterScratchFolder, program, tactus, until } from "../support/serving.mjs";
import { heard, MODES } from "./clients.mjs";
import { GOAL, LAKE, SPOT, writeLevel } from "./island.mjs";
import { withProxy } from "./proxy.mjs";

enterScratchFolder();

const FLAGS = "--no-viewer --port 0 --ticks 12000 --record replays --token-keys signer.pub --spent-tokens spent --signing-key seal";
const BACKEND = { role: "backend" };
const PLAYER = { ops: ["set_input"], allow: ["lockstep"] };
const tokenFor = (player, grants) => tactus(0, "token", "--key-file", "signer", "--player", player, "--grants", JSON.stringify(grants));

class Match {
  clients = [];
  #bearer = tokenFor("test", BACKEND);

  async start() {
    const port = this.web ? new URL(this.web).port : "0";
    this.child = spawn(program, ["serve", "level.json", ...FLAGS.split(" "), "--web-port", port], { stdio: ["ignore", "pipe", "ignore"] });
    this.exited = once(this.child, "close");
    const urls = [];
    for await (const line of createInterface({ input: this.child.stdout })) if (urls.push(line) === 4) break;
    [, , this.web, this.api] = urls;
    this.tick = (await this.ask("pause", {})).tick;
  }

  end(signal) {
    this.child.kill(signal);
    return this.exited;
  }

  async ask(route, body) {
    const headers = { Authorization: `Bearer ${this.#bearer}` };
    const reply = await fetch(`${this.api}/rooms/default/${route}`, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
    assert.equal(reply.status, 200, await reply.clone().text());
    return reply.json();
  }

  async join(mode, name, grants, url = this.web) {
    const client = await MODES[mode](url, { token: tokenFor(name, grants) });
    this.clients.push(client);
    return client;
  }

  /** Every client but `deaf` keeps up, and draws. */
  async runUntil(holds, deaf) {
    const listening = this.clients.filter((client) => client !== deaf);
    for (const last = this.tick + 900; !(await holds()); ) {
      assert.ok(this.tick < last, `this never held: ${holds}`);
      for (const client of listening) client.frame();
      const tick = (this.tick += 4);
      const arrivals = listening.map((client) => new Promise((resolve) => {
        const stop = client.on("tick", (notice) => notice.tick >= tick && resolve(stop()));
      }));
      await Promise.all([this.ask("step", { tick }), ...arrivals]);
    }
  }

  async crash(meanwhile) {
    const counts = this.clients.map((client) => client.stats().resumes);
    await this.end("SIGKILL");
    meanwhile();
    await this.start();
    await until(() => this.clients.every((client, index) => client.stats().resumes > counts[index] && client.tick === this.tick));
  }
}

/** As docs/rooms.md advises. Returns the answers to the goals that it has sent, as they come. */
function keepScore(rules) {
  const goals = [];
  let isCounting = false;
  const count = async () => {
    if (isCounting) return;
    isCounting = true;
    const score = { op: "set_data", key: "score", value: (rules.data().get("score") ?? 0) + 1 };
    const reset = [{ op: "set_pose", body: "ball", position: SPOT }, { op: "set_velocity", body: "ball", velocity: [0, 0, 0] }];
    goals.push(await rules.send({ op: "batch", commands: [score, ...reset] }));
    isCounting = false;
  };
  rules.on("event", ({ event, name }) => event === "trigger_enter" && name === "ball" && count());
  rules.on("missed", async () => {
    const { hits } = await rules.query({ type: "overlap", find: "all", ...GOAL });
    if (hits.some(({ body }) => body === rules.body("ball").id)) await count();
  });
  return goals;
}

const facesOf = (client, name) => client.media().find((medium) => medium.name === name)?.faces.length;
const piecesIn = (client) => [...client.frame().ids.subarray(0, client.frame().count)].filter((id) => !client.body(id)?.name).length;

async function driveThroughTheWall(match, rules, ada) {
  const wholeCurtain = facesOf(ada, "curtain");
  const fractures = heard(rules, "event");
  rules.send({ op: "batch", commands: [
    { op: "spawn_character", name: "ada", position: [0, 0.3, -14], seated: true },
    { op: "add_joint", name: "seat", type: "ball", body_a: "car", body_b: "ada" },
    { op: "spawn_character", name: "bo", position: [6, 0, 4] },
  ] });
  for (const body of ["car", "ada"]) rules.lend(body, ada.issuer, "input");
  await match.runUntil(() => ada.loans.size === 2 && rules.body("bo")?.asleep);
  ada.setInput(ada.body("car").id, [1]);
  await match.runUntil(() => !rules.body("wall"));
  assert.equal(fractures.filter(({ event }) => event === "fractured").length, 12);
  assert.ok(facesOf(ada, "curtain") < wholeCurtain);
}

/** The first crash loses the goal's event, and the second the answer to its command. */
async function scoreAcrossTwoCrashes(match, rules, proxy) {
  const goals = keepScore(rules);
  const gaps = heard(rules, "missed");
  const ball = async () => (await match.ask("bodies")).bodies.find(({ name }) => name === "ball");
  rules.send({ op: "set_velocity", body: "ball", velocity: [0, 3, 14] });
  await match.runUntil(() => rules.body("ball").position[2] > SPOT[2]);
  const deafAt = match.tick;
  proxy.deaf = true;
  await match.runUntil(async () => (await ball()).position[2] > 8.5 && (await ball()).velocity[2] < 0, rules);
  assert.ok((await ball()).velocity[2] > -5, "the net catches the ball");
  await match.crash(() => (proxy.deaf = false));
  assert.deepEqual(gaps, [{ firstTick: deafAt + 1, lastTick: match.tick }]);

  // Its query was answered before this one, and its command has left before that is.
  for (let round = 0; round < 2; round++) await rules.query({ type: "overlap", ...GOAL });
  proxy.deaf = true;
  await match.runUntil(async () => (await ball()).position[2] < 5, rules);
  assert.equal(goals.length, 0);
  await match.crash(() => (proxy.deaf = false));
  await until(() => goals.length > 0);
}

async function swimAshore(match, rules, ada) {
  await match.runUntil(() => rules.body("car").position[2] > LAKE.z - 3);
  const [, y, z] = rules.body("ada").position;
  assert.ok(Math.abs(z - rules.body("car").position[2]) < 0.5, "the driver came along");
  rules.send({ op: "batch", commands: [
    { op: "remove_joint", joint: "seat" },
    { op: "set_pose", body: "ada", position: [-2, y, LAKE.z] },
    { op: "set_character", body: "ada", seated: false },
  ] });
  await match.runUntil(() => rules.body("ada").position[1] < LAKE.surface - 1);
  ada.setInput(ada.body("ada").id, [-1, 0]);
  await match.runUntil(() => rules.body("ada").position[0] < -9);
  assert.ok(Math.abs(rules.body("ada").position[1]) < 0.01, "the driver stands on the shore");
  assert.ok(Math.abs(rules.body("car").position[1] - LAKE.surface) < 0.5, "the car floats");
}

test("a car goes through a curtain and a wall into a lake, and a goal counts once, across two crashes", { timeout: 180_000 }, async () => {
  for (const key of ["signer", "seal"]) tactus(0, "token", "--new-signing-key", key);
  writeLevel("level.json");
  const match = new Match();
  try {
    await match.start();
    await withProxy(match.web, async (proxy) => {
      const rules = await match.join("snapshots", "rules", BACKEND, proxy.url);
      const ada = await match.join("lockstep", "ada", PLAYER);
      await driveThroughTheWall(match, rules, ada);
      const latecomers = [await match.join("lockstep", "cy", PLAYER), await match.join("snapshots", "di", PLAYER)];
      await scoreAcrossTwoCrashes(match, rules, proxy);
      await swimAshore(match, rules, ada);

      for (const client of latecomers) {
        await until(() => facesOf(client, "curtain") === facesOf(ada, "curtain"));
        assert.deepEqual([client.data().get("score"), piecesIn(client), client.media().length], [1, 12, 3]);
      }
      const { checksum } = await match.ask("bodies");
      for (const client of match.clients) assert.deepEqual([client.checksum, client.stats().desyncs], [checksum, 0]);
      await match.ask("resume", {});
      const receipts = await Promise.all(match.clients.map((client) => client.leave()));
      writeFileSync("receipts", receipts.join("\n"));
    });
  } finally {
    for (const client of match.clients) client.close();
    await match.end("SIGTERM");
  }
  const replays = readdirSync("replays").map((name) => `replays/${name}`);
  tactus(0, "verify", ...replays, "--key", "seal.pub", "--receipt", "receipts");
  assert.equal(tactus(0, "inspect", ...replays, "--list", "commands").match(/"score"/g).length, 1);
});
