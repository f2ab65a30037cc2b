// The pinned checksums in WebAssembly, from the same build of the engine as the package's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { runProgram } from "../determinism/wasi.mjs";
import { useChromium } from "./support/chromium.mjs";
import { ROOT } from "./support/programs.mjs";

const openPage = useChromium();
const pins = readFileSync(join(ROOT, "tests/determinism/pins.txt"), "utf8");
const base64 = readFileSync(join(ROOT, "build/wasm/tests/bin/determinism.wasm"), "base64");
const job = { base64, words: ["determinism", "--expect-kernel", "simd128"] };
const pinned = { status: 0, out: pins, errors: "" };

test("Node gives the pins", async () => assert.deepEqual(await runProgram(job), pinned));

test("Chromium gives the pins", async (context) => {
  const page = await openPage(context, "about:blank");
  assert.deepEqual(await page.evaluate(runProgram, job), pinned);
});
