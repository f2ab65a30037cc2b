// Real Chromium, with WebGL from SwiftShader. Every page fails its test if it throws or calls on another origin.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { atEnd, PATIENCE } from "./programs.mjs";

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  assert(path, "no chromium on PATH: install it, or name it in CHROMIUM");
  return path;
}

export function launchChromium(flags = []) {
  return chromium.launch({ executablePath: findChromium(), args: [...FLAGS, ...flags], timeout: PATIENCE });
}

/**
 * Call it once at the top of a test file, whose tests then share a browser. It returns
 * `openPage(test, url, options)`, where the options are Playwright's for a context, and also:
 * `prepare(page)`, which runs before the page loads, and `allowed`, a pattern for errors that the test means to cause.
 */
export function useChromium(flags = []) {
  let launching;
  after(async () => (await launching)?.close());

  return async function openPage(test, url, { prepare, allowed, ...options } = {}) {
    const browser = await (launching ??= launchChromium(flags));
    // Every pixel is drawn by the processor, so the window is small.
    const context = await browser.newContext({ viewport: { width: 660, height: 480 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    const faults = [];
    const checkAddress = (address) => {
      const { protocol, hostname } = new URL(address);
      const isOwn = protocol.startsWith("http") ? new URL(address).origin === new URL(url).origin : hostname === new URL(url).hostname;
      if (!isOwn && protocol !== "blob:" && protocol !== "data:") faults.push(`a request to ${address}`);
    };
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("websocket", (socket) => checkAddress(socket.url()));
    context.on("request", (request) => checkAddress(request.url()));
    atEnd(test, async () => {
      const unexpected = faults.filter((fault) => !allowed?.test(fault));
      await context.close();
      assert.deepEqual(unexpected, []);
    });
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}
