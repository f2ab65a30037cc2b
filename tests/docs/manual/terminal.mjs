// Runs shell text as a reader would: in a scratch checkout, against the built program, on the ports that it names.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

import { splitCommands } from "./commands.mjs";
import { build, root } from "./repository.mjs";

// Nothing else is on the path, so a page cannot make this test install, deploy or build anything.
const TOOLS = "as base64 bash cat cc cp curl dirname env getconf grep head jq ld ls mkdir openssl python3 sed sleep tail";
const SERVER = /^(\S*tactus (serve|view)(?!.*--(print-settings|ticks))|scripts\/run)\b/;
const ISOLATE = ["unshare", "--user", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const searchPath = `/usr/bin:${process.env.PATH}:/usr/sbin:/sbin`;

export const scratch = mkdtempSync(join(tmpdir(), "tactus-manual-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function put(path, content, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode });
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

// The program is copied, since it looks beside itself for the viewer, which this build need not have.
const bin = join(scratch, "release/bin");
put(join(scratch, "release/share/tactus/viewer/index.html"), "<title>A stand-in for the viewer</title>");
link(process.execPath, join(bin, "node"));
copyFileSync(join(build, "bin/tactus"), join(bin, "tactus"));
for (const name of ["tactus-import", "example_client"]) link(join(build, "bin", name), join(bin, name));
for (const tool of TOOLS.split(" ")) {
  const found = searchPath.split(":").map((folder) => join(folder, tool)).find(existsSync);
  if (found) link(found, join(bin, tool));
}
link(join(root, "node_modules"), join(scratch, "node_modules"));
put(join(scratch, ".curlrc"), "silent\nshow-error\nfail-with-body\n");

/** scripts/run is the real one, but the builds that it starts have been done. */
function makeCheckout() {
  const folder = mkdtempSync(join(scratch, "page-"));
  link(join(scratch, "release"), join(folder, "build/release"));
  for (const path of ["examples", "scripts/lib", "scripts/run"]) link(join(root, path), join(folder, path));
  for (const script of ["build", "build-web"]) put(join(folder, "scripts", script), "#!/bin/sh\n", 0o755);
  mkdirSync(join(folder, ".steps"));
  return folder;
}

export const isIsolated = spawnSync(ISOLATE[0], [...ISOLATE.slice(1), "true"], { env: { PATH: searchPath } }).status === 0;

async function isFree(port) {
  const server = createServer().listen(port, "127.0.0.1");
  return once(server, "listening").then(() => promisify(server.close.bind(server))().then(() => true), () => false);
}

/** Without a network of its own a run moves to three free ports, below those that the system hands out. */
let lastPort = 10000 + (process.pid % 60) * 300;
async function choosePort() {
  for (;;) {
    const port = (lastPort += 3);
    if ((await Promise.all([0, 1, 2].map((offset) => isFree(port + offset)))).every(Boolean)) return port;
  }
}

// Most runs only wait for a server, so a few go at once; all at once would starve the tests beside this one.
const queues = Array(4).fill(Promise.resolve());

export function runInTurn(command, words, options) {
  const result = queues.shift().then(() => promisify(execFile)(command, words, { timeout: 300_000, ...options }));
  queues.push(result.catch(() => {}));
  return result;
}

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * A server runs until a line of comment speaks of Ctrl-C, or to the end. A command with the comment `prints X` must
 * print the word X, in which PORT is any number. Gives what each command printed.
 */
export async function runShell(text, { files = {}, prepare } = {}) {
  const port = isIsolated ? 7777 : await choosePort();
  const move = (some) => (isIsolated ? some : some.replace(/\b777[789]\b/g, (old) => port + (old - 7777)).replaceAll("0.0.0.0", "127.0.0.1"));
  const restore = (some) => some.replace(/(?<=:)\d{5}\b/g, (now) => (now >= port && now < port + 3 ? 7777 + (now - port) : now));
  const cwd = makeCheckout();
  for (const [name, content] of Object.entries(files)) put(join(cwd, name), move(content));
  await prepare?.(cwd);

  const commands = splitCommands(text);
  const lines = commands.map((command, index) => {
    if (!command.text) return command.comment.includes("Ctrl-C") ? "stop" : "";
    const isServer = SERVER.test(command.text);
    return `${isServer ? "start" : "step"} ${index} ${quote(move(isServer ? command.text.replace(/ &$/, "") : command.text))}`;
  });
  const env = { HOME: scratch, ROOT: root, BUILD: build, HELPERS: join(root, "tests/docs/manual/helpers"), PYTHONDONTWRITEBYTECODE: "1" };
  if (!isIsolated) env.TACTUS_PORT = port;
  const script = [`PATH=${quote(bin)}`, 'source "$ROOT/tests/docs/manual/terminal.sh"', ...lines, "stop"].join("\n");
  const [first, ...words] = [...(isIsolated ? ISOLATE : []), "bash", "--norc", "-c", script];
  const printed = (step) => (existsSync(join(cwd, `.steps/${step}`)) ? restore(readFileSync(join(cwd, `.steps/${step}`), "utf8")) : "");
  await runInTurn(first, words, { cwd, env: { ...env, PATH: searchPath } }).catch(({ stderr, code }) => {
    const last = Number(printed("last"));
    assert.fail(`status ${code} at or after: ${commands[last].text}\n${printed(last).slice(-1500)}${stderr}`);
  });

  return commands.map(({ text: command, comment }, index) => {
    const [, word] = /\bprints\b.* (\w+:\/\/[^\s,]+)/.exec(comment) ?? [];
    const output = printed(index).split(/\s/);
    assert.ok(!word || output.some((some) => some === word || some.replace(/:\d+/, ":PORT") === word), `${command} does not print ${word}:\n${printed(index)}`);
    return printed(index);
  });
}
