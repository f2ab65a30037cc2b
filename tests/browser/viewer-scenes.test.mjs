// Scenes in the viewer's sandbox: the gallery, the tools and the drawing.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { useChromium } from "./support/chromium.mjs";
import { ROOT, TACTUS } from "./support/programs.mjs";
import { addressOf, dragBody, dropFile, fact, openTab, pixelsOf, positionOf, press, serveScene, SMALL_SCENE, spotOf, untilIn, untilShowing } from "./support/viewer.mjs";

const openPage = useChromium();
const SCENES = join(ROOT, "examples/scenes");

/** Every scene that the page opens from now on starts paused, so that a test counts its own ticks. */
async function openPaused(t, options) {
  const page = await openPage(t, addressOf(await serveScene(t)), options);
  await untilShowing(page, "room");
  await page.evaluate(() => window.tactus.on("shown", (source) => source && (source.world.speed = 0)));
  return page;
}

async function dropScene(page, name, scene) {
  await dropFile(page, name, typeof scene === "string" ? scene : JSON.stringify(scene));
  await page.getByRole("heading", { name }).waitFor();
}

function advance(page, ticks) {
  return page.evaluate((count) => {
    for (let i = 0; i < count; i++) window.tactus.source.world.step();
    window.tactus.frame(performance.now());
    return window.tactus.source.world.checksum;
  }, ticks);
}

test("the gallery has every example, each in view and with the native program's checksum", async (t) => {
  const fetched = [];
  const page = await openPaused(t, { prepare: (blank) => blank.on("request", (request) => request.url().endsWith(".json") && fetched.push(request.url())) });
  const names = readdirSync(SCENES).filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -5));
  await press(page, "Gallery");
  assert.equal(await page.locator(".gallery button").count(), names.length);
  assert.deepEqual(fetched, [], "scenes were fetched before they were opened");
  await page.getByRole("button", { name: /^Side on/ }).click();
  await untilIn(page, () => window.tactus.stage.camera.current.isOrthographicCamera);

  for (const name of names) {
    await page.evaluate((scene) => {
      window.before = window.tactus.source;
      location.hash = `scene=${scene}`;
    }, name);
    await untilIn(page, () => window.tactus.source !== window.before);
    const native = JSON.parse(execFileSync(TACTUS, ["run", join(SCENES, `${name}.json`), "--ticks", "40", "--json"]));
    assert.equal(await advance(page, 40), native.checksum, name);
    const seen = await page.evaluate(() => window.tactus.catalogue.items.filter((item) => item.type !== "static" && window.tactus.stage.camera.toScreen(item.position)).length);
    assert(seen >= 0.75 * native.bodies.length, `${name} has ${seen} of ${native.bodies.length} bodies in view`);
  }

  await press(page, "Step");
  assert.equal(await page.evaluate(() => window.tactus.source.world.tick), 41);
  await press(page, "Restart");
  await untilIn(page, () => window.tactus.source.world.tick === 0);
  await press(page, "Play");
  await untilIn(page, () => window.tactus.source.world.tick > 5);
});

test("pile draws in a handful of calls, not at all while nothing changes, and coarsely while frames are slow", async (t) => {
  const page = await openPaused(t, { viewport: { width: 320, height: 320 } });
  await dropScene(page, "pile.json", execFileSync("python3", [join(ROOT, "bench/scenes.py"), "pile"], { encoding: "utf8", maxBuffer: 2 ** 26 }));
  // Counted at WebGL itself, with shadows, which draw everything a second time.
  const calls = await page.evaluate(() => {
    const { stage } = window.tactus;
    const gl = stage.renderer.getContext();
    const instances = [];
    for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
      gl[name] = (...words) => instances.push(name.endsWith("Instanced") ? words.at(-1) : 1);
    }
    stage.quality.choice = "high";
    window.tactus.frame(performance.now() + 100);
    return instances;
  });
  assert(calls.length <= 8, `${calls.length} calls: ${calls}`);
  assert(calls.reduce((sum, count) => sum + count) >= 2 * 4000, `only ${calls} instances`);

  const drawnWhileStill = await page.evaluate(() => {
    const { pictures } = window.tactus.stage;
    for (let i = 1; i <= 20; i++) window.tactus.frame(performance.now() + 200 * i);
    return window.tactus.stage.pictures - pictures;
  });
  assert.equal(drawnWhileStill, 0);

  const [slow, quick] = await page.evaluate(() => {
    const { stage } = window.tactus;
    let now = performance.now() + 10_000;
    stage.renderer.setAnimationLoop(null);
    stage.renderer.render = () => undefined;
    stage.quality.choice = "auto";
    return [[30, 150], [3000, 10]].map(([frames, milliseconds]) => {
      for (let i = 0; i < frames; i++) {
        stage.invalidate();
        stage.present({ world: window.tactus.source.world, catalogue: { items: [], media: [] }, camera: stage.camera, overlays: new Set(), now: (now += milliseconds) }, 0);
      }
      return { width: stage.canvas.width, shadows: stage.quality.level.shadows };
    });
  });
  assert.deepEqual(slow, { width: 160, shadows: 0 });
  assert.deepEqual(quick, { width: 320, shadows: 2048 });
});

test("each kind of debug drawing, and a body's colour, shows in the picture", async (t) => {
  const page = await openPaused(t);
  const commands = [
    { op: "spawn", name: "lamp", position: [2, 1.5, 0], shapes: [{ type: "sphere", radius: 0.4 }] },
    { op: "add_joint", type: "ball", body_b: "lamp", anchor: [2, 2.5, 0] },
    { op: "spawn", name: "gate", type: "kinematic", position: [-1.5, 1, 0], shapes: [{ type: "sphere", radius: 0.5, trigger: true }] },
    { op: "set_space", body: "gate", portals: [{ facing: [0, 0, 1], half_size: [0.8, 0.8] }] },
    { op: "set_field", name: "draught", type: "wind", position: [0, 2, -2], radius: 1, velocity: [1, 0, 0] },
  ];
  await dropScene(page, "all.json", { commands: [...SMALL_SCENE.commands, ...commands] });
  await advance(page, 5);
  await openTab(page, "Debug");
  await untilIn(page, () => window.tactus.stage.canvas.width * 2 <= window.innerWidth - 300);
  const plain = await pixelsOf(page);
  for (const name of ["Shapes", "Boxes", "Contacts", "Joints", "Islands", "Sleep", "Triggers", "Portals", "Fields"]) {
    const toggle = () => page.getByRole("checkbox", { name }).press("Space");
    await toggle();
    assert(!plain.equals(await pixelsOf(page)), `${name} changes nothing`);
    // The lamp is a ball of water, 0.4 m in radius: 268 kg.
    if (name === "Joints") await page.locator(".labels").getByText(/^2\.6\d kN$/).waitFor();
    await toggle();
  }
  assert(plain.equals(await pixelsOf(page)), "something stayed behind");

  const magentaIn = (pixels) => pixels.filter((red, i) => i % 4 === 0 && red > 150 && pixels[i + 1] < 60 && pixels[i + 2] > 150).length;
  assert.equal(magentaIn(plain), 0);
  await page.evaluate(() => window.tactus.playable.send({ op: "set_data", body: "crate", key: "colour", value: "#f0f" }));
  assert(magentaIn(await pixelsOf(page)) > 50);
});

test("the tools throw, spawn, push and explode, and the keyboard selects and drives", async (t) => {
  const page = await openPaused(t);
  const clickAt = async (place) => page.mouse.click(...Object.values(await spotOf(page, place)));
  const velocityOf = (body) => page.evaluate((ref) => window.tactus.source.world.body(ref).velocity, body);
  await dropScene(page, "tools.json", SMALL_SCENE);
  await advance(page, 0);

  await dragBody(page, "crate", [3, 2, 0]);
  await advance(page, 3);
  await page.mouse.up();
  await advance(page, 45);
  assert((await positionOf(page, "crate"))[0] > 4, "a throw goes on past where the hand stopped");
  await dropScene(page, "blast.json", SMALL_SCENE);
  await advance(page, 0);

  await page.keyboard.press("4");
  await clickAt([-1.5, 0, 0]);
  await advance(page, 1);
  assert((await velocityOf("crate"))[0] > 3 && (await velocityOf("hero"))[0] < -3, "the blast is between them");
  await dropScene(page, "again.json", SMALL_SCENE);
  await advance(page, 0);
  await press(page, "Push");
  await clickAt("crate");
  await advance(page, 1);
  assert((await velocityOf("crate"))[2] < -3, "a push is away from the eye");

  await page.locator("main > canvas").press("[");
  await page.keyboard.down("KeyD");
  await advance(page, 0);
  await advance(page, 30);
  await page.keyboard.up("KeyD");
  assert((await positionOf(page, "hero"))[0] > -2, "D walks to the right");

  await press(page, "Spawn");
  const props = ["Crate", "Ball", "Capsule", "Barrel", "Rock", "Ragdoll", "Character", "Car"];
  const bodies = () => page.evaluate(() => window.tactus.source.world.frame().count);
  for (const [index, label] of props.entries()) {
    const before = await bodies();
    await page.getByRole("combobox", { name: "What to spawn" }).selectOption({ label });
    await page.mouse.click(60 + 75 * index, 210);
    assert((await bodies()) > before, `no ${label} came`);
  }
  await advance(page, 60);
  await page.locator("main > canvas").focus();
  await page.keyboard.down("KeyW");
  await advance(page, 0);
  await advance(page, 60);
  await openTab(page, "Inspect");
  assert.equal(await fact(page, "Mass").textContent(), "1000 kg");
  assert(parseFloat((await fact(page, "Velocity").textContent()).split(", ")[2]) > 2, "W drives the car ahead");
});
