// What a page can refer to: the checkout's files, the words in them, and the flags of the built program.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { program, root } from "../../support/serving.mjs";

export { program, root };
export const build = dirname(dirname(program));
export const read = (path) => readFileSync(join(root, path), "utf8");

function list(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return entry.isFile() ? [folder + entry.name] : [];
    return /^(build|dist|node_modules|__pycache__|\.(?!ci$).*)$/.test(entry.name) ? [] : list(`${folder}${entry.name}/`);
  });
}

export const files = list("");
export const folders = [...new Set(files.flatMap((file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1))))];

const wordsOf = (paths) => new Set(paths.flatMap((path) => read(path).replaceAll("\\n", " ").match(/\w+/g) ?? []));
const sources = files.filter((file) => !/\.(md|jpg|svg|replay|world)$|^tests\/docs\/manual\/|seeds\/|-lock\.json$/.test(file));

export const sourceWords = wordsOf(sources);
export const productWords = wordsOf(sources.filter((file) => !file.startsWith("tests/")));
export const publicWords = wordsOf(sources.filter((file) => /\/include\/tactus\/[^/]+$/.test(file)));
export const cmakeText = sources.filter((file) => /CMakeLists\.txt$|\.cmake$/.test(file)).map(read).join("\n");

const help = (...words) => execFileSync(program, [...words, "--help"], { encoding: "utf8" });
const helps = [...help().matchAll(/^ {2}([a-z]+) {2}/gm)].map(([, name]) => [name, help(name)]);

/** From each subcommand to its flags, and from each of those to what the help calls its value, if it takes one. */
export const subcommands = new Map(
  helps.map(([name, text]) => {
    const flags = text.matchAll(/^ {2}(?:-\w, )?(--[a-z-]+)(?: (\S+))?/gm);
    return [name, new Map([...flags].map(([, flag, value]) => [flag, value]))];
  }),
);

/** From each flag to the defaults that the help gives it, in any subcommand. */
export const defaults = new Map();
for (const entry of helps.flatMap(([, text]) => text.split(/\n(?= {2}-)|\n\n/))) {
  const [, flag, value] = /^ {2}(--[a-z-]+)[^]*Default:\s+(\S+)\.$/.exec(entry) ?? [];
  if (flag) defaults.set(flag, [...(defaults.get(flag) ?? []), value]);
}

/** The comment at the top of a script, which is also its `--help`. */
export const usageOf = (script) => /^(?:#.*\n|""".*\n)*/.exec(read(script))[0];
