// Reads the installed headers, which are plain enough for regular expressions, and asks the compiler the rest.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

import { root } from "../support/serving.mjs";

const FOLDERS = ["engine", "protocol", "clients/c", "server", "server/threads"].map((library) => `${root}${library}/include/tactus`);

/** All of them as one, each after those that it includes, and with no comments. */
export function joinHeaders() {
  const paths = new Map(FOLDERS.flatMap((folder) => readdirSync(folder).filter((name) => name.endsWith(".h")).map((name) => [name, `${folder}/${name}`])));
  const taken = new Set();
  function take(name) {
    if (!paths.has(name)) throw new Error(`an installed header includes ${name}, which is not installed`);
    if (taken.has(name)) return "";
    taken.add(name);
    const text = readFileSync(paths.get(name), "utf8").replace(/ *\/\*[^]*?\*\/|#pragma once/g, "");
    return text.replace(/#include <tactus\/(.*)>/g, (_, other) => take(other));
  }
  const lines = [...paths.keys()].map(take).join("").split("\n");
  const isWanted = (line, index) => line.trim() && !(line.startsWith("#include") && lines.indexOf(line) < index);
  return `/* The installed headers of release 1.0, joined. It never changes. */\n/* clang-format off */\n${lines.filter(isWanted).join("\n")}\n`;
}

function namesIn(declaration) {
  const callback = /\(\*(\w+)\)\(/.exec(declaration);
  return callback ? [callback[1]] : declaration.split(",").map((part) => /(\w+)(\[.*\])?$/.exec(part)[1]);
}

function parseStruct(body) {
  const declarations = body.replace(/union \{|\}/g, "").split(";").map((each) => each.replace(/\s+/g, " ").trim()).filter(Boolean);
  return { declarations, members: declarations.flatMap(namesIn) };
}

const cc = (...words) => execFileSync(process.env.CC ?? "cc", ["-std=c17", ...words], { encoding: "utf8" });

/** `prototypes` are those of functions and of simple types, as C text. */
export function parse(header) {
  const text = cc("-E", "-P", header);
  const structs = [...text.matchAll(/struct (tac_\w+) \{([^]*?)^\}/gm)].map(([, name, body]) => [name, parseStruct(body)]);
  const enumerators = [...text.matchAll(/enum[\w ]*\{([^}]*)\}/g)].flatMap(([, body]) => body.match(/(?<=^\s*|,\s*)TAC_\w+/g) ?? []);
  const macros = [...readFileSync(header, "utf8").matchAll(/^#define (TAC(?:TUS)?_\w+) (?![\w ]*(?:LINKAGE|extern|__)|")/gm)].map(([, name]) => name);
  const prototypes = readFileSync(header, "utf8").match(/^(TAC_API|TACTUS_API|typedef) [^{;]*;/gm);
  return { structs: new Map(structs), constants: [...enumerators, ...macros], prototypes };
}

/** The value of each of these C expressions. `preamble` must compile too. */
export function evaluate(header, expressions, preamble = "") {
  const prints = expressions.map((expression) => `printf("%lld\\n", (long long)(${expression}));`);
  writeFileSync("values.c", `#include "${header}"\n#include <stdio.h>\n${preamble}\nint main(void) {\n${prints.join("\n")}\n}\n`);
  cc("-w", "values.c", "-o", "values");
  const values = execFileSync("./values", { encoding: "utf8" }).split("\n");
  return new Map(expressions.map((expression, index) => [expression, BigInt(values[index])]));
}
