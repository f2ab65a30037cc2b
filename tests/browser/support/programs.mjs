// Programs that live as long as one test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const TACTUS = resolve(process.env.TACTUS ?? join(ROOT, "build/release/bin/tactus"));

/** Milliseconds. Only a failing test waits so long, so it can allow for the slowest machine. */
export const PATIENCE = Number(process.env.TACTUS_PATIENCE ?? 180_000);

const endings = new WeakMap();

/** As `test.after`, but the latest runs first, and one that throws does not keep the others from running. */
export function atEnd(test, ending) {
  if (!endings.has(test)) {
    endings.set(test, []);
    test.after(async () => {
      const errors = [];
      for (const next of endings.get(test).reverse()) await Promise.resolve().then(next).catch((error) => errors.push(error));
      if (errors.length > 0) throw errors[0];
    });
  }
  endings.get(test).push(ending);
}

/** Returns the first value of `probe` that is truthy. */
export async function until(what, probe) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; ) {
    const value = await probe();
    if (value) return value;
    await new Promise((wake) => setTimeout(wake, 50));
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** A folder that goes with the test. `write` returns the file's path. */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "tactus-browser-"));
  atEnd(test, () => rmSync(folder, { recursive: true, force: true }));
  const write = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, write };
}

/** `lines` gathers its standard output, and `line(pattern)` waits for a match among them. */
export function start(test, program, words, options = {}) {
  const child = spawn(program, words, { stdio: ["pipe", "pipe", "pipe"], ...options });
  const lines = [];
  let log = "";
  let ended = false;
  createInterface({ input: child.stdout }).on("line", (text) => lines.push(text));
  child.stderr.on("data", (text) => (log += text));
  const closed = once(child, "close")
    .catch((error) => [(log += error.message)])
    .finally(() => (ended = true));
  const stop = async () => {
    child.kill("SIGTERM");
    return (await closed)[0];
  };
  atEnd(test, stop);
  const line = (pattern) =>
    until(`${program} to print ${pattern}`, () => {
      const match = lines.map((text) => pattern.exec(text)).find(Boolean);
      if (!match && ended) throw new Error(`${program} ended without printing ${pattern}: ${log}`);
      return match;
    });
  return { child, lines, line, stop, log: () => log };
}

/** `tactus serve` on free ports. `url` is the viewer's. */
export async function startServer(test, words = []) {
  // A page on a loaded machine can be silent for long without being gone.
  const patient = ["--silence-timeout", "--handshake-timeout", "--max-send-delay", "--input-timeout"].flatMap((flag) => [flag, "60000"]);
  const server = start(test, TACTUS, ["serve", "--port", "0", ...patient, ...words]);
  const [[tcp], [ws]] = await Promise.all([server.line(/tcp:\/\/\S+/), server.line(/ws:\/\/\S+/)]);
  return { ...server, tcp, ws, url: ws.replace("ws:", "http:") };
}
