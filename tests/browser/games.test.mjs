// The example games, played through their pages.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "@tactus/client";

import { useChromium } from "./support/chromium.mjs";
import { atEnd, ROOT, start, startServer, until } from "./support/programs.mjs";

const openPage = useChromium();

/** A backend with which a test watches the room and sets things up. */
async function joinAsReferee(context, url) {
  const referee = await connect(url, { role: "backend" });
  atEnd(context, () => referee.close());
  referee.put = (body, position, velocity = [0, 0, 0]) =>
    referee.send({ op: "batch", commands: [{ op: "set_pose", body, position }, { op: "set_velocity", body, velocity }] });
  return referee;
}

async function startPitch(context) {
  const server = await startServer(context, [join(ROOT, "examples/football/pitch.json"), "--viewer", join(ROOT, "build/pages/football")]);
  const startRules = async (...words) => {
    const rules = start(context, join(ROOT, "node_modules/.bin/tsx"), [join(ROOT, "examples/football/rules.ts"), server.ws, ...words]);
    await rules.line(/the rules are running/);
    return rules;
  };
  return { url: server.url, startRules, referee: await joinAsReferee(context, server.ws) };
}

test("a footballer runs, kicks and scores, and both teams see it", async (context) => {
  const { url, startRules, referee } = await startPitch(context);
  const rules = await startRules("--no-bots");
  const red = await openPage(context, `${url}#name=${encodeURIComponent("<b>Red</b>")}`);
  await until("a place for red", () => referee.data("red 1").get("player") === "<b>Red</b>");
  const blue = await openPage(context, url, { viewport: { width: 390, height: 700 }, hasTouch: true });
  await until("a place for blue", () => referee.data("blue 1").has("player"));
  await Promise.all([red, blue].map((page) => page.locator("#banner:empty").waitFor({ state: "attached" })));

  await red.keyboard.down("ArrowUp");
  await until("red to run", () => referee.body("red 1").position[2] < -2);
  await red.keyboard.up("ArrowUp");
  await blue.mouse.move(200, 300);
  await blue.mouse.down();
  await blue.mouse.move(280, 300);
  await until("blue to run across the upright pitch", () => referee.body("blue 1").position[2] > 2);
  await blue.mouse.up();

  await until("red to stop", () => referee.body("red 1").asleep);
  await referee.put("red 1", [8.7, 0, 2]);
  await referee.put("ball", [10, 0, 2]);
  await red.keyboard.press("Space");
  for (const page of [red, blue]) await page.locator("#red", { hasText: "1" }).waitFor();
  await until("the kick-off", () => referee.body("ball").position[0] === 0 && !referee.data().has("banner"));
  assert.deepEqual([await red.textContent("#blue"), rules.log()], ["0", ""]);
});

test("a goal from before the rules began counts, a bot scores into an open goal, and five goals win", async (context) => {
  const { startRules, referee } = await startPitch(context);
  await referee.put("ball", referee.shapes("red goal")[0].position);
  await startRules();
  await until("the early goal", () => referee.data().get("blue") === 1);
  await referee.send({ op: "batch", commands: [1, 2, 3, 4].map((number) => ({ op: "despawn", body: `blue ${number}` })) });
  await referee.send({ op: "set_data", key: "red", value: 4 });
  await until("full time", () => referee.data().get("banner") === "Full time: red wins!");
});

test("pinball launches, flips, scores on a bumper and counts its balls", async (context) => {
  const server = start(context, join(ROOT, "build/release/bin/pinball"), [join(ROOT, "examples/pinball/table.json"), join(ROOT, "build/pages/pinball"), "0"]);
  const [url] = await server.line(/http:\/\/\S+/);
  const referee = await joinAsReferee(context, url);
  const page = await openPage(context, url);
  const height = () => referee.body("ball").position[1];
  await page.getByText("Launch to play").waitFor();
  await page.keyboard.down("Space");
  await until("the ball to leave the lane", () => referee.body("ball").position[0] < 3);
  await page.keyboard.up("Space");

  // Without gravity the ball waits for the flipper, however slow the page is.
  await referee.send({ op: "set_body", body: "ball", gravity_scale: 0 });
  const { tick } = await referee.put("ball", [-0.85, 2.15, 0]);
  await until("the ball to be placed", () => referee.tick > tick);
  await page.keyboard.down("ArrowLeft");
  await until("the flipper to send it up", () => height() > 5);
  assert.ok(referee.body("left flipper").rotation[2] > 0.4 && Math.abs(referee.body("right flipper").rotation[2]) < 0.05);
  await page.keyboard.up("ArrowLeft");

  const before = referee.data().get("score");
  await referee.put("ball", [0.1, 8, 0], [0, 3, 0]);
  await until("a bumper's points on the page", async () => Number(await page.textContent("#score")) >= before + 100);
  while (referee.data().get("balls") > 0) {
    const balls = referee.data().get("balls");
    await referee.put("ball", [0, 0.5, 0], [0, -9, 0]);
    await until("the ball to drain", () => referee.data().get("balls") < balls);
  }
  await page.getByText("Game over").waitFor();
  assert.equal(await page.textContent("#best"), await page.textContent("#score"));
});
