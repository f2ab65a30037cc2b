// Ways to check blocks of JSON, C, TypeScript and CMake.
import assert from "node:assert/strict";
import { mkdtempSync, symlinkSync } from "node:fs";
import { join } from "node:path";

import { build, folders, program, read, root } from "./repository.mjs";
import { isIsolated, put, runInTurn, runShell, scratch } from "./terminal.mjs";

async function succeed(command, words, cwd) {
  return runInTurn(command, words, { cwd }).catch((error) => assert.fail(error.stdout + error.stderr || error.message));
}

function folderWith(files) {
  const folder = mkdtempSync(join(scratch, "block-"));
  for (const [name, text] of Object.entries(files)) put(join(folder, name), text);
  return folder;
}

/** A block may hold several values, each starting a line. */
const valuesOf = (text) => text.split(/\n(?=\{)/).map((part) => JSON.parse(part));

/** Commands, shapes and queries are played among those things of stage.json that they name and do not make. */
function sceneOf(text) {
  const values = valuesOf(text);
  if (!values[0].op && values[0].commands) return text;
  const made = values.filter(({ op }) => /^(spawn|define)/.test(op)).map(({ name }) => name);
  const isWanted = ({ name }) => text.includes(`"${name}"`) && !made.includes(name);
  const scene = { commands: JSON.parse(read("tests/docs/manual/helpers/stage.json")).commands.filter(isWanted), queries: [] };
  for (const value of values) {
    if (value.op) scene.commands.push(value);
    else if (value.origin) scene.queries.push(value);
    else scene.commands.push({ op: "spawn", type: "static", shapes: [value] });
  }
  return JSON.stringify(scene);
}

export async function played({ text }) {
  const scene = sceneOf(text);
  const ticks = Math.max(2, ...[...scene.matchAll(/"tick": ?(\d+)/g)].map(([, tick]) => Number(tick)));
  const { stderr } = await succeed(program, ["run", "scene.json", "--ticks", String(ticks)], folderWith({ "scene.json": scene }));
  assert.equal(stderr, "", stderr);
  return "run";
}

const includes = folders.filter((folder) => folder.endsWith("/include/")).map((folder) => `-I${join(root, folder)}`);
const STRICT = ["-std=c17", "-Wall", "-Werror", "-Wno-unused", ...includes];

/** A fragment of C is compiled as the body of a function, among the variables of context.txt. */
export async function compiled({ text }) {
  const heads = text.match(/^#include.*\n/gm)?.join("") ?? "";
  const source = `${heads}${read("tests/docs/manual/helpers/context.txt")}int example(void)\n{\n${text.replace(/^#include.*\n/gm, "")}return 0;\n}\n`;
  await succeed("cc", [...STRICT, "-fsyntax-only", "example.c"], folderWith({ "example.c": source }));
  return "compiled";
}

/** A whole program, which is left as ./example for these commands. Its ports cannot be changed. */
export const linked = (libraries, shell) => async ({ text }) => {
  const flags = [`-L${build}/lib`, `-Wl,-rpath,${build}/lib`, ...libraries.map((name) => `-ltactus_${name}`)];
  await runShell(isIsolated ? shell : "", { files: { "example.c": text }, prepare: (cwd) => succeed("cc", [...STRICT, "example.c", "-o", "example", ...flags], cwd) });
  return isIsolated ? "run" : "compiled";
};

// Starting the compiler is most of the cost, so the blocks that are handed in together share one run.
let batch;

function checkTogether(modules) {
  const compilerOptions = { ...JSON.parse(read("tsconfig.json")).compilerOptions, types: [], lib: ["es2022", "dom"] };
  const files = Object.fromEntries(modules.map((text, index) => [`block${index}.mts`, text]));
  const folder = folderWith({ ...files, "tsconfig.json": JSON.stringify({ compilerOptions, include: ["*.mts"] }) });
  return succeed(process.execPath, [join(root, "node_modules/typescript/bin/tsc")], folder).then(() => "", (error) => error.message);
}

export const typed = (declarations = "") => async ({ text }) => {
  batch ??= { modules: [], errors: Promise.resolve().then(() => checkTogether(batch.modules)) };
  const name = `block${batch.modules.push(`${text}\n${declarations}`) - 1}.mts`;
  const errors = (await batch.errors).split(/\n(?! )/).filter((error) => error && (error.startsWith(name) || !error.startsWith("block")));
  assert.deepEqual(errors, [], errors.join("\n"));
  return "type-checked";
};

/** The block ends a project that has the target `game`, with the checkout as its folder `tactus` and as what it fetches. */
export async function configured({ text }) {
  const start = "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nadd_executable(game game.c)\nset(url unused)\n";
  const folder = folderWith({ "CMakeLists.txt": start + text, "game.c": "" });
  symlinkSync(root, join(folder, "tactus"));
  await succeed("cmake", ["-B", "build", "-G", "Ninja", `-DFETCHCONTENT_SOURCE_DIR_TACTUS=${root}`, "-DFETCHCONTENT_FULLY_DISCONNECTED=ON"], folder);
  return "configured by CMake";
}

/** Each line of the block, but for its comment, is in that file, which something else builds or runs. */
export const excerptOf = (file) => ({ text }) => {
  const plain = (some) => some.replace(/\s+/g, " ").trim();
  for (const line of text.split("\n").map((some) => plain(some.replace(/ # .*|^\s*(\/\*.*\*\/|\.\.\.)$/, ""))))
    assert.ok(plain(read(file)).includes(line), `${file} lacks: ${line}`);
  return "an excerpt of a file that CI builds";
};
