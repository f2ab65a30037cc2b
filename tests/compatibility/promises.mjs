// Usage: node promises.mjs TACTUS CENSUS
// All that release 1.0 named is still there and means the same. There may be more.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { Server } from "../api/server.mjs";
import { enterScratchFolder, root, tactus } from "../support/serving.mjs";
import { evaluate, joinHeaders, parse } from "./declarations.mjs";
import { fixture, frozen, frozenNames, hasSamePhysics, PARTS, readLines } from "./frozen.mjs";
import { census, listLibraries, listNames, listSymbols, listTables } from "./lists.mjs";
import { sectionsOf } from "./layouts.mjs";

enterScratchFolder();

const assertAllAmong = (wanted, lines) => assert.deepEqual(wanted.filter((line) => !lines.includes(line)), []);
const tables = readLines(frozen("tables.txt")).filter((line) => hasSamePhysics || !line.includes(" private"));

test("every copy of the version is that of the program", () => {
  const [version] = /\d+\.\d+\.\d+/.exec(tactus(0, "--version"));
  const read = (path) => readFileSync(root + path, "utf8");
  const copies = [
    JSON.parse(read("clients/web/package.json")).version,
    JSON.parse(read("package-lock.json")).packages["clients/web"].version,
    JSON.parse(read("docs/openapi.json")).info.version,
    ...read("deploy/helm/tactus/Chart.yaml").match(/(?<=^(version|appVersion): ).*/gm),
  ];
  assert.deepEqual(copies, Array(5).fill(version));
});

test("ops, fields, kinds of state and messages keep their numbers and defaults, and no range narrows", () => {
  const today = listTables().map((line) => line.split(" | "));
  const holds = (range, wider) => {
    const [[low, high], [lowest, highest]] = [range, wider].map((text) => text.split(" ").map(BigInt));
    return lowest <= low && highest >= high;
  };
  const broken = tables.filter((line) => {
    const [fixed, range] = line.split(" | ");
    return !today.some(([same, wider]) => same === fixed && (!range || holds(range, wider)));
  });
  assert.deepEqual(broken, []);
});

test("the shared libraries keep their sonames and symbols", { skip: listLibraries().length < 2 }, () => {
  assertAllAmong(readLines(frozen("symbols.txt")), listSymbols());
});

test("the npm package's exports, the flags, the routes and the metrics stay", async (context) => {
  assertAllAmong(readLines(frozen("names.txt")), await listNames(await Server.start(context)));
});

test("the headers keep their constants, prototypes and layouts", () => {
  writeFileSync("today.h", joinHeaders());
  const [before, today] = [frozen("tactus.h"), "today.h"].map(parse);
  const offsetsOf = (name, members) => members.map((member) => `offsetof(struct ${name}, ${member})`);
  const sizeOf = (name) => `sizeof(struct ${name})`;
  const names = [...before.structs.keys()];
  const added = (name) => (name === "tac_command" ? [] : today.structs.get(name).members.slice(before.structs.get(name).members.length));
  for (const [name, { declarations }] of before.structs) assert.deepEqual(today.structs.get(name)?.declarations.slice(0, declarations.length), declarations, name);

  // A prototype that has changed does not compile beside its old self.
  const constants = before.constants.filter((name) => name !== "TAC_GRANT_ALL");
  const fixed = [...constants, ...names.flatMap((name) => offsetsOf(name, before.structs.get(name).members))];
  const old = evaluate(frozen("tactus.h"), [...fixed, ...names.map(sizeOf)]);
  const now = evaluate("today.h", [...old.keys(), ...names.flatMap((name) => offsetsOf(name, added(name)))], before.prototypes.join("\n"));
  assert.deepEqual(fixed.filter((each) => old.get(each) !== now.get(each)), []);

  const ops = before.structs.get("tac_command").declarations.slice(3).map((each) => each.split(" ")[0]);
  const onlyPointedTo = ["tac_contact_info", "tac_portal_info", "tac_scene_command"];
  const sizedByAnswer = ["tac_answer", "tac_hit"];
  for (const name of names) {
    const mayGrow = before.structs.get(name).declarations[0] === "uint32_t size" || [...ops, ...onlyPointedTo, ...sizedByAnswer].includes(name);
    assert.ok(mayGrow || now.get(sizeOf(name)) === old.get(sizeOf(name)), `${name} has no size, and so cannot grow`);
    for (const offset of offsetsOf(name, added(name))) assert.ok(now.get(offset) >= old.get(sizeOf(name)), `${offset} is in what was padding`);
  }
});

/** Each line's sort and name, as census prints them for a file. */
const named = (pattern) => tables.map((line) => line.split(" ", 2).join(" ")).filter((name) => pattern.test(name));
const COMMANDS = named(/^(variant|field) (?!query|world)|^choice .*\.type\./);
const QUERIES = named(/^(variant|field) query/);
const KINDS = named(/^kind /);

test("the scene uses every op, shape, joint, setting and query, and each of their fields", () => {
  const wanted = [...COMMANDS.filter((name) => !name.endsWith(".id")), ...QUERIES, ...named(/^field world/)];
  assertAllAmong(wanted, census("scene", fixture("everything.json")));
});

test("the saved worlds have every kind of state, with each of its columns", () => {
  // An event waits as state only between a command and its step, as it does at tick 0.
  const sections = ["everything.world", "opening.world"].flatMap((name) => sectionsOf(readFileSync(fixture(name))));
  const kinds = frozenNames("kind");
  const stored = sections.flatMap(({ kind, columns }) => columns.map((column) => `${kinds[kind]} ${column}`));
  const columns = tables.filter((line) => line.startsWith("column ")).map((line) => /(\w+)\S* (\d+ \d+ \d+)/.exec(line.slice(7)).slice(1).join(" "));
  assertAllAmong(columns, stored);
  assertAllAmong(KINDS, sections.map(({ kind }) => `kind ${kinds[kind]}`));
});

test("the replay has every kind of state and of entry, and applies every op and field", () => {
  const entries = [1, 2, 3, 4, 5, 6, 7, 8].map((kind) => `entry ${kind}`);
  // A server records geometry as it is built, with its holes among its materials.
  const wanted = [...COMMANDS.filter((name) => !name.endsWith(".holes")), ...KINDS, ...entries];
  assertAllAmong(wanted, census("replay", PARTS[0]));
});

test("the transcript has every message, event, op, query and field", () => {
  assertAllAmong([...COMMANDS, ...QUERIES, ...named(/^(message|event) /)], census("transcript", fixture("everything.transcript")));
});
