// The viewer in a live room.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { connect } from "@tactus/client";
import { useChromium } from "./support/chromium.mjs";
import { fakeHeadset } from "./support/headset.mjs";
import { atEnd, ROOT, start, TACTUS, until } from "./support/programs.mjs";
import { addressOf, dragBody, fact, openTab, positionOf, press, serveScene, spotOf, untilIn, untilNear, untilShowing } from "./support/viewer.mjs";

const openPage = useChromium();

function startCClient(t, url) {
  // Debian's msgpack package is for its own Python, which need not be the first on the path.
  const python = ["python3", "/usr/bin/python3"].find((name) => spawnSync(name, ["-c", "import msgpack"]).status === 0);
  assert(python, "no Python with the msgpack package");
  return start(t, python, [join(ROOT, "tests/browser/support/c_client.py"), join(TACTUS, "../../lib/libtactus.so"), url]);
}

/** Keeps the checksum of the tab's own world at each tick. */
function keepChecksums(page) {
  return page.evaluate(() => {
    const { world } = window.tactus.source;
    window.checksums = {};
    world.on("tick", () => (window.checksums[world.tick] = world.checksum));
  });
}

test("a crate dragged in one tab lands in another, and both agree with a C client", async (t) => {
  const server = await serveScene(t);
  const native = startCClient(t, server.tcp);
  await native.line(/^\d+ /);
  const [thrower, watcher] = [await openPage(t, addressOf(server)), await openPage(t, addressOf(server))];
  for (const page of [thrower, watcher]) {
    await untilShowing(page, "room");
    await keepChecksums(page);
    assert.equal(await page.evaluate(() => window.tactus.source.world.mode), "lockstep");
  }

  await dragBody(thrower, "crate", [2, 2.5, 0]);
  await untilNear(watcher, "crate", [2, 2.5, 0]);
  await thrower.mouse.up();
  const landedAt = await untilIn(watcher, () => {
    const { world } = window.tactus.source;
    return world.joints().length === 0 && world.body("crate").position[1] < 0.9 && world.tick + 1;
  });

  await native.line(new RegExp(`^${landedAt} `));
  const ofC = new Map(native.lines.map((line) => line.split(" ", 2)));
  assert(native.lines.some((line) => line.split(" ")[2] > 1.5), "the C client never saw the crate in the air");
  const ofTabs = await Promise.all([thrower, watcher].map((page) => untilIn(page, (tick) => window.tactus.source.world.tick >= tick && window.checksums, landedAt)));
  const shared = [...ofC.keys()].filter((tick) => ofTabs.every((sums) => tick in sums));
  for (const tick of shared) assert.deepEqual(ofTabs.map((sums) => sums[tick]), [ofC.get(tick), ofC.get(tick)], `tick ${tick}`);
  assert(new Set(shared.map((tick) => ofC.get(tick))).size >= 10, `only ${shared.length} ticks were compared`);
  for (const page of [thrower, watcher]) {
    assert.equal(await page.evaluate(() => window.tactus.source.world.stats().desyncs), 0);
    await page.getByText(/^[0-9a-f]{16} = server$/).waitFor();
  }
});

test("the sliders worsen the link, the plots show it, and snapshots can be switched to", async (t) => {
  const server = await serveScene(t);
  const page = await openPage(t, addressOf(server));
  await untilShowing(page, "room");
  await openTab(page, "Stats");
  const reading = async (name) => parseFloat(await page.locator("figure", { hasText: name }).locator("output").textContent());
  await page.getByRole("slider", { name: "Delay" }).fill("300");
  await page.getByRole("slider", { name: "Loss" }).fill("5");
  await until("a long round trip", async () => (await reading("Round trip")) >= 300);
  await until("traffic", async () => (await reading("Bandwidth")) > 0);
  await until("a step that took time", async () => (await reading("Tick time")) > 0);
  const rival = await connect(server.ws, { role: "backend" });
  atEnd(t, () => rival.close());
  await until("a push that the page could not foresee", async () => {
    await rival.send({ op: "apply_impulse", body: "crate", impulse: [0, 0.1, 0] });
    return (await reading("Rollbacks")) > 0;
  });
  await page.getByRole("slider", { name: "Delay" }).fill("0");
  await page.getByRole("slider", { name: "Loss" }).fill("0");

  await page.getByRole("combobox", { name: "Mode" }).selectOption("snapshots");
  await untilIn(page, () => window.tactus.source.world.mode === "snapshots");
  await press(page, "Panel");
  await untilIn(page, () => window.tactus.stage.canvas.width * 2 === window.innerWidth);
  await dragBody(page, "crate", [2, 2.5, 0]);
  await untilNear(page, "crate", [2, 2.5, 0]);
  assert.equal(await page.getByRole("button", { name: "Enter or leave VR" }).count(), 0, "VR is offered with no headset");
});

test("a phone grabs, orbits, spawns and drives by touch", async (t) => {
  const page = await openPage(t, addressOf(await serveScene(t)), { viewport: { width: 360, height: 600 }, hasTouch: true, isMobile: true });
  await untilShowing(page, "room");
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  const swipe = async (from, to) => {
    await touch("touchStart", from);
    await touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
    await touch("touchMove", to);
  };
  const tapAt = async (place) => page.touchscreen.tap(...Object.values(await spotOf(page, place)));
  const eye = () => page.evaluate(() => window.tactus.stage.camera.current.position.toArray());

  const before = await eye();
  await swipe(await spotOf(page, "crate"), await spotOf(page, [2, 3, 0]));
  await untilNear(page, "crate", [2, 3, 0]);
  await touch("touchEnd");
  assert.deepEqual(await eye(), before, "the grab also moved the camera");

  await tapAt([-3, 1, 0]);
  await page.locator(".stick").waitFor();
  const { x, y, width, height } = await page.locator(".stick").boundingBox();
  await swipe({ x: x + width / 2, y: y + height / 2 }, { x: x + width / 2, y });
  await until("the hero to walk away", async () => (await positionOf(page, "hero"))[2] < -1);
  await touch("touchEnd");
  await untilIn(page, () => Math.hypot(...window.tactus.source.world.body("hero").velocity) < 0.01);

  await page.getByRole("button", { name: "Spawn" }).tap();
  await page.touchscreen.tap(250, 330);
  await untilIn(page, () => window.tactus.catalogue.items.length === 4);

  const turn = () => page.evaluate(() => window.tactus.stage.camera.current.quaternion.y);
  await swipe({ x: 100, y: 200 }, { x: 200, y: 200 });
  await touch("touchEnd");
  await until("the camera to orbit", async () => Math.abs(await turn()) > 0.1);

  await openTab(page, "Inspect");
  assert.match(await fact(page, "Type").textContent(), /dynamic/);
  const outside = await page.evaluate(() =>
    [...document.querySelectorAll(".bar :is(button, select), main button, .tabs button")]
      .filter((control) => control.getBoundingClientRect().right > 360 || control.getBoundingClientRect().left < 0)
      .map((control) => control.textContent),
  );
  assert.deepEqual(outside, []);
});

test("a faked headset is offered VR, and its controller grabs", async (t) => {
  const page = await openPage(t, addressOf(await serveScene(t)), { prepare: (blank) => blank.addInitScript(fakeHeadset) });
  await untilShowing(page, "room");
  await press(page, "Enter or leave VR");
  await untilIn(page, () => window.fakeHeadset.frames() > 2);
  await page.evaluate(() => {
    window.fakeHeadset.trigger(true);
    window.fakeHeadset.moveHand(1, 2.5, 0);
  });
  await untilNear(page, "crate", [1, 2.5, 0]);
  await press(page, "Enter or leave VR");
  await untilIn(page, () => !window.tactus.stage.renderer.xr.isPresenting && window.tactus.source.world.joints().length === 0);
});
