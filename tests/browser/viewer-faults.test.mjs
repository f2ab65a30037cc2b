// What the viewer says when something is wrong. A damaged replay is in viewer-replay.test.mjs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { useChromium } from "./support/chromium.mjs";
import { scratch, TACTUS } from "./support/programs.mjs";
import { startRelay } from "./support/relay.mjs";
import { addressOf, dragBody, dropFile, fact, openTab, positionOf, press, serveScene, SMALL_SCENE, spotOf, untilIn, untilShowing } from "./support/viewer.mjs";

const openPage = useChromium();

const card = (page, hasText) => page.getByRole("alert").filter({ hasText }).waitFor();

test("a lost connection shows, and resumes with what was done meanwhile", async (t) => {
  const server = await serveScene(t);
  const relay = await startRelay(t, server.url);
  const page = await openPage(t, addressOf(relay), { allowed: /WebSocket connection/ });
  await untilShowing(page, "room");
  const issuer = await page.evaluate(() => window.tactus.source.world.issuer);

  relay.cut();
  await page.getByText(/Connection lost.*Reconnecting/).waitFor();
  await page.getByText(/ offline$/).waitFor();
  await press(page, "Spawn");
  await page.mouse.click(...Object.values(await spotOf(page, [3, 0, 0])));
  relay.mend();
  await page.getByText(/Connection lost/).waitFor({ state: "hidden" });
  await page.getByText(/ = server$/).waitFor();
  await untilIn(page, () => window.tactus.catalogue.items.length === 4);
  assert.deepEqual(await page.evaluate(() => [window.tactus.source.world.issuer, window.tactus.source.world.stats().resumes]), [issuer, 1]);

  await server.stop();
  await card(page, /The connection has ended.*stop/i);
});

test("a wrong key is refused, the right one joins as a player, and a grab of another's body is refused", async (t) => {
  const key = "open+sesame & 100%";
  const server = await serveScene(t, ["--key-file", scratch(t).write("key", key)]);
  const page = await openPage(t, addressOf(server));
  await card(page, "This room needs a key or a token");
  await page.getByLabel("Key or token").fill("wrong");
  await press(page, "Join");
  await card(page, /did not let you in.*key/);

  await page.goto(addressOf(server, `key=${encodeURIComponent(key).replace("%2B", "+")}`));
  await page.getByText("You are a player").waitFor();
  assert.doesNotMatch(page.url(), /sesame/);
  await dragBody(page, "crate", [2, 2.5, 0]);
  await page.getByText(/^Refused \(grab\): .*crate/).waitFor();
  await page.mouse.up();
  await untilIn(page, () => window.tactus.source.world.joints().length === 0);
  assert(Math.abs((await positionOf(page, "crate"))[0]) < 0.01);
});

test("a bad token gets the server's reason, and a good one joins from the form", async (t) => {
  const signer = scratch(t).write("signer", "a secret of well over thirty-two bytes, for this test alone");
  const server = await serveScene(t, ["--token-keys", signer, "--spent-tokens", `${signer}.spent`]);
  const token = execFileSync(TACTUS, ["token", "--key-file", signer, "--player", "ada"], { encoding: "utf8" }).trim();
  const forged = `${token.slice(0, token.lastIndexOf(".") + 1)}${"A".repeat(43)}`;
  const page = await openPage(t, addressOf(server, `token=${forged}`));
  await card(page, /did not let you in.*sign/);
  await page.getByLabel("Key or token").fill(token);
  await press(page, "Join");
  await untilShowing(page, "room");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("without WebGL it says so, and still checks the room", async (t) => {
  const withholdWebgl = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  };
  const page = await openPage(t, addressOf(await serveScene(t)), { prepare: (blank) => blank.addInitScript(withholdWebgl) });
  await page.getByText("This browser gives no WebGL 2").waitFor();
  await page.getByText(/ = server$/).waitFor();
});

test("without its WebAssembly it takes snapshots", async (t) => {
  const prepare = (blank) => blank.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  const page = await openPage(t, addressOf(await serveScene(t)), { prepare, allowed: /404/ });
  await page.getByText(/ from the server$/).waitFor();
});

test("markup in names, data and files stays text, and a bad scene leaves the room running", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  const commands = [
    { op: "spawn", name: markup, position: [3, 1, 0], shapes: [{ type: "sphere", radius: 1 }] },
    { op: "set_data", body: markup, key: `${markup}key`, value: `${markup}value` },
    { op: "set_data", body: markup, key: "colour", value: `url(//${markup})` },
  ];
  const page = await openPage(t, addressOf(await serveScene(t, [], { commands: [...SMALL_SCENE.commands, ...commands] })));
  await untilShowing(page, "room");
  await page.mouse.click(...Object.values(await spotOf(page, markup)));
  await openTab(page, "Inspect");
  await page.getByRole("heading", { name: markup, exact: true }).waitFor();
  assert.equal(await fact(page, `${markup}key`).textContent(), `${markup}value`);

  await dropFile(page, `${markup}.json`, JSON.stringify({ commands: [{ op: "spawn", shapes: [{ type: "sphere", [markup]: 1 }] }] }));
  await card(page, `Cannot open ${markup}.json`);
  assert.match(await page.getByRole("alert").textContent(), /commands\[0\]\.shapes\[0\].*<img/);
  assert.equal(await page.locator("img, b").count(), 0);
  assert.equal(await page.evaluate(() => window.tactus.source.world.state), "joined");
});
