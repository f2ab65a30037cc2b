// Replays in the viewer, held to what the native program makes of the same match.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { useChromium } from "./support/chromium.mjs";
import { ROOT, scratch, start, TACTUS } from "./support/programs.mjs";
import { addressOf, dragBody, dropFile, fact, openTab, press, serveScene, untilIn, untilNear, untilShowing } from "./support/viewer.mjs";

const openPage = useChromium();

const untilTick = (page, tick) => untilIn(page, (wanted) => window.tactus.source.world.tick === wanted, tick);

/** Records the joints scene, and opens it with `tactus view`. */
async function viewJoints(t) {
  const file = join(scratch(t).folder, "joints.replay");
  const words = ["run", join(ROOT, "examples/scenes/joints.json"), "--ticks", "300", "--trace", "--record", file, "--keyframe-every", "100"];
  const trace = execFileSync(TACTUS, words, { encoding: "utf8", maxBuffer: 2 ** 26 });
  const [url] = await start(t, TACTUS, ["view", file, "--port", "0"]).line(/http:\/\/\S+#replay/);
  const page = await openPage(t, `${url}&quality=low`);
  await untilShowing(page, "replay");
  return { page, bytes: readFileSync(file), checksums: trace.trim().split("\n").map((line) => JSON.parse(line).checksum) };
}

test("a replay scrubs, steps, plays and verifies", async (t) => {
  const { page, checksums } = await viewJoints(t);
  await openTab(page, "Stats");
  const expectTick = async (tick) => {
    await fact(page, "Tick").getByText(String(tick), { exact: true }).waitFor();
    assert.deepEqual([await fact(page, "This tab").textContent(), await fact(page, "Recorded").textContent()], [checksums[tick], checksums[tick]]);
  };
  const scrubber = page.getByRole("slider", { name: "Tick" });
  for (const tick of [250, 60]) {
    await scrubber.fill(String(tick));
    await expectTick(tick);
  }
  await press(page, "Step");
  await expectTick(61);
  await press(page, "Step back");
  await expectTick(60);

  await press(page, "Replay");
  await page.getByRole("listitem").filter({ hasText: /^60add_joint the scene.*"target"/ }).waitFor();

  const { x, y, width, height } = await scrubber.boundingBox();
  await page.mouse.click(x + 0.75 * width, y + height / 2);
  await untilIn(page, () => window.tactus.source.world.tick > 180);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("4×");
  await press(page, "Play");
  await untilTick(page, 300);

  const [worker] = await Promise.all([page.waitForEvent("worker"), press(page, "Verify")]);
  assert.match(worker.url(), /verify/);
  await page.getByText(`Verified ticks 0 to 300, sealed. The last checksum is ${checksums[300]}`).waitFor();
});

test("a damaged replay plays up to the damage and does not verify, and a file that is none is refused", async (t) => {
  const { page, bytes } = await viewJoints(t);
  bytes[Math.floor(bytes.length * 0.7)] ^= 0x10;
  await dropFile(page, "damaged.replay", bytes);
  const [, lastTick] = /tick (\d+)/.exec(await page.getByText(/This replay plays only to tick \d+: ./).textContent());
  assert(lastTick > 0 && lastTick < 300);
  await page.getByRole("slider", { name: "Tick" }).fill(lastTick);
  await untilTick(page, Number(lastTick));
  await openTab(page, "Replay");
  await press(page, "Verify");
  await page.getByText(/Not verified: .*byte \d+/).waitFor();

  await page.getByLabel("Scene or replay file").setInputFiles({ name: "notes.replay", mimeType: "text/plain", buffer: Buffer.from("not a replay at all") });
  await page.getByRole("alert").filter({ hasText: /Cannot open notes.replay.*not a Tactus replay/i }).waitFor();
});

test("a recorded room tells who sent which command, with the name as text", async (t) => {
  const name = "<img src=x><b>Ada";
  const { folder } = scratch(t);
  const server = await serveScene(t, ["--record", folder]);
  const page = await openPage(t, addressOf(server, `name=${encodeURIComponent(name)}`), { allowed: /WebSocket connection/ });
  await untilShowing(page, "room");
  await dragBody(page, "crate", [2, 2.5, 0]);
  await untilNear(page, "crate", [2, 2.5, 0]);
  await page.mouse.up();
  // An answer shows that all before it has reached the server.
  await page.evaluate(() => window.tactus.playable.send({ op: "set_data", key: "done", value: true }));

  await dropFile(page, "match.replay", readFileSync(join(folder, readdirSync(folder)[0])));
  await untilShowing(page, "replay");
  await page.getByRole("slider", { name: "Tick" }).press("End");
  await openTab(page, "Replay");
  await page.getByRole("listitem").filter({ hasText: `remove_joint ${name} (backend 2)` }).waitFor();
  assert.equal(await page.locator("img, b").count(), 0);
});
