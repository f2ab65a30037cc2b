// Media in the viewer: their drawing in each source, and the tools on them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { useChromium } from "./support/chromium.mjs";
import { ROOT } from "./support/programs.mjs";
import { addressOf, dragBody, dropFile, pixelsOf, press, serveScene, spotOf, untilIn, untilShowing } from "./support/viewer.mjs";

const openPage = useChromium();
const SCENE = JSON.parse(readFileSync(join(ROOT, "tests/server/media.json"), "utf8"));

const middleOf = (page, name) => page.evaluate((wanted) => {
  const { low, high } = window.tactus.catalogue.media.find((medium) => medium.name === wanted);
  return low.map((part, axis) => (part + high[axis]) / 2);
}, name);

const advance = (page, ticks) => page.evaluate((count) => {
  for (let i = 0; i < count; i++) window.tactus.source.world.step();
  window.tactus.frame(performance.now());
}, ticks);

test("a room's media show in lockstep and by snapshots, where a player can lift a soft body", async (t) => {
  const page = await openPage(t, addressOf(await serveScene(t, [], SCENE), "role=player"));
  await untilShowing(page, "room");
  await untilIn(page, () => window.tactus.catalogue.media.length === 7);
  await page.evaluate(() => (location.hash = "role=player&mode=snapshots&quality=low"));
  await untilIn(page, () => window.tactus.source?.world.mode === "snapshots" && window.tactus.catalogue.media.length === 7 && window.tactus.source.world.tick > 60);

  await dragBody(page, await middleOf(page, "jelly"), [0.5, 3, 0]);
  await untilIn(page, () => window.tactus.catalogue.media[3].high[1] > 2.5);
  await page.mouse.up();
  await untilIn(page, () => window.tactus.catalogue.media[3].high[1] < 2);
});

test("each type of medium is drawn, in its colour, and a push stirs water", async (t) => {
  const page = await openPage(t, addressOf(await serveScene(t)));
  await untilShowing(page, "room");
  await page.evaluate(() => window.tactus.on("shown", (source) => source && (source.world.speed = 0)));
  await dropFile(page, "media.json", JSON.stringify(SCENE).replace('"swell":0.05', '"swell":0'));
  await untilShowing(page, "scene");
  await advance(page, 40);

  const range = () => page.evaluate(() => Math.max(...window.tactus.catalogue.media[6].values) - Math.min(...window.tactus.catalogue.media[6].values));
  assert((await range()) < 0.001, "the pond is not still");
  await press(page, "Push");
  await page.mouse.click(...Object.values(await spotOf(page, [7, 0.5, 0])));
  await advance(page, 6);
  assert((await range()) > 0.01, "the pond was not stirred");

  const magenta = async () => (await pixelsOf(page)).filter((red, i, pixels) => i % 4 === 0 && Math.min(red, pixels[i + 2]) > pixels[i + 1] + 40).length;
  for (const { name } of SCENE.commands.filter(({ op }) => op.startsWith("spawn_"))) {
    const paint = (value) => page.evaluate((command) => window.tactus.playable.send(command), { op: "set_data", key: `colour ${name}`, value });
    await paint("#888");
    const before = await magenta();
    await paint("#f0f");
    assert((await magenta()) > before + 5, `${name} does not show`);
  }
});
