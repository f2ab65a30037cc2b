// Ways to check a block with a shell. Each gives a function from the block to the word under which it is counted.
import assert from "node:assert/strict";

import { splitCommands } from "./commands.mjs";
import { read } from "./repository.mjs";
import { runShell } from "./terminal.mjs";

/** Commands that are left out of a block, and why. commands.mjs still checks their scripts, flags and paths. */
const EXCUSED = [
  [/^(scripts\/(test|test-web|build|build-web|lint|package-client|package-deb|check-\w+)|\.ci\/run|docker\/test)\b/, "CI runs it as a step, or within one"],
  [/^(npm ci|cmake|ctest)\b/, "the scripts of CI's steps run it"],
  [/^node tests\//, "it is a test"],
  [/^scripts\/fuzz\b/, "CI fuzzes for seconds, not minutes"],
  [/^(bench\/|scripts\/soak|build\/\w+\/bin\/tactus_bench)/, "a benchmark takes minutes"],
  [/^build\/\w+\/tests\/bin\//, "a longer form of a test"],
  [/^docker /, "it needs a Docker engine; docker/test runs the image without one"],
  [/^(kubectl|helm) /, "it needs a cluster; scripts/check-install renders the chart"],
];

const excuseOf = ({ programs }) => EXCUSED.find(([pattern]) => programs.some((words) => pattern.test(words.join(" "))))?.[1];

/** Runs a block of shell, after the commands `given` and before those of `then`. */
export const run = ({ given = "", then = "", ...options } = {}) => async ({ text }) => {
  const commands = splitCommands(text);
  const kept = commands.filter((command) => !excuseOf(command));
  if (!kept.some((command) => command.text)) return `not run: ${commands.map(excuseOf).find(Boolean)}`;
  await runShell([given, ...kept.map((command) => `${command.text} ${command.comment}`), then].join("\n"), options);
  return kept.length === commands.length ? "run" : "run, but for commands that are excused";
};

/** Saves the block as the file `block`, between `before` and `after`, for these commands to use. */
export const feeds = (shell, { before = "", after = "", name = "block" } = {}) => async ({ text }) => {
  await runShell(shell, { files: { [name]: `${before}\n${text}\n${after}` } });
  return "run";
};

const escape = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** Spacing does not count, and `...` stands for anything. With `figures`, so does each number, time and checksum. */
function assertShows(output, shown, figures) {
  const plain = (text) => (figures ? text.replace(/\b[0-9a-f]{16}\b|-?\d+(\.\d+)?(e-?\d+)?/g, "0") : text).replace(/\s+/g, "");
  for (const part of shown.split(/\n(?! )/).filter(Boolean))
    assert.ok(new RegExp(escape(plain(part)).replaceAll("\\.\\.\\.", ".*")).test(plain(output)), `nothing prints\n${part}\nbut:\n${output.slice(0, 2000)}`);
}

/** The block is what these commands print. */
export const printedBy = (shell, { figures = false, ...options } = {}) => async ({ text }) => {
  assertShows((await runShell(shell, options)).join(""), text, figures);
  return "compared with real output";
};

/** The block is `$`, a command that exits with `status`, and what that prints. */
export const transcript = ({ given = "", status = 0, figures = false, ...options }) => async ({ text }) => {
  const [, command, shown] = /^\$ (.*)\n([^]*)/.exec(text);
  assertShows((await runShell(`${given}\nexits ${status} ${command}`, options)).at(-1), shown, figures);
  return "run";
};

/** Another test takes the block from the page: `file` must name the page. */
export const takenBy = (file) => ({ page }) => {
  assert.ok(read(file).includes(page), `${file} does not read ${page}`);
  return "taken from the page by another test";
};

/** A diagram, a grammar or a formula. */
export const notation = () => "not run: notation";
