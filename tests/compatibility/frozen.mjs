// Where the files of release 1.0 are, and how the program under test stands to them.
import { readFileSync } from "node:fs";

import { root, tactus } from "../support/serving.mjs";

export const fixture = (name) => `${root}tests/fixtures/format1/${name}`;
export const frozen = (name) => `${root}tests/compatibility/release-1.0/${name}`;
export const PARTS = [1, 2].map((part) => fixture(`everything-${part}.replay`));
export const linesOf = (text) => text.split("\n").filter(Boolean);
export const readLines = (path) => linesOf(readFileSync(path, "utf8"));

/** Whether it still simulates as release 1.0 did. */
export const hasSamePhysics = tactus(0, "--version").endsWith("physics revision 1");

/** The names that one sort of line in tables.txt gives to numbers. */
export function frozenNames(sort) {
  const rows = readLines(frozen("tables.txt")).map((line) => line.split(" "));
  return Object.fromEntries(rows.filter((row) => row[0] === sort).map(([, name, number]) => [number, name]));
}
