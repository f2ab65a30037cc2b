// Checks that what a page names exists: its links, and the paths, flags, names and commands in its backticks.
import { posix } from "node:path";

import { faultsOfCommand, isCommand, splitCommands } from "./commands.mjs";
import { IMAGINED } from "./declared.mjs";
import { cmakeText, defaults, files, folders, productWords, publicWords, read, sourceWords, subcommands, usageOf } from "./repository.mjs";

const paths = [...files, ...folders, ...folders.map((folder) => folder.slice(0, -1))];
const scripts = files.filter((file) => /^(\.ci|scripts|docker|bench|examples)\/[^.]*$/.test(file));
const scriptText = scripts.map(read).join("\n");
const flags = new Set([
  ...[...subcommands.values()].flatMap((known) => [...known.keys()]),
  ...scripts.flatMap((script) => usageOf(script).match(/--[a-z-]+/g) ?? []),
  ...files.filter((file) => /^bench\/.*\.c$/.test(file)).flatMap((file) => read(file).match(/--[a-z-]+/g) ?? []),
  "--version",
]);
const variables = new Set([...subcommands.get("serve").keys()].map((flag) => `TACTUS_${flag.slice(2).toUpperCase().replaceAll("-", "_")}`));

/** The pages for those who change Tactus, which may name its insides. */
const isForDevelopers = ({ path }) => /^docs\/(architecture|development|extending|compatibility)\.md$|^tests\//.test(path);

function faultOfLink(page, target, pages) {
  if (/^https?:\/\//.test(target)) return undefined;
  const [file, anchor] = target.split("#");
  const path = file ? posix.join(posix.dirname(page.path), file) : page.path;
  if (!paths.includes(path)) return `the link ${target} leads nowhere`;
  const anchors = (path === page.path ? page : pages.find((other) => other.path === path))?.anchors;
  return anchor && !anchors?.has(anchor) ? `${path} has no heading #${anchor}` : undefined;
}

function isTarget(name) {
  if (cmakeText.includes(name)) return true;
  // Tests and fuzzers are named by a function, and often in a loop over subjects.
  const [, ...parts] = name.split("_");
  const has = (subject) => files.some((file) => file.startsWith(`tests/${parts[0]}/`) && file.includes(`/${subject}`));
  return /^(test|fuzz)_/.test(name) && (cmakeText.includes(`(${parts.join("_")} `) || has(parts.slice(1).join("_")));
}

function isPath(text) {
  if (text.startsWith("build/")) {
    const [, name] = /\/bin\/([\w-]+)$/.exec(text) ?? [];
    return name ? isTarget(name) : text.split("/").every((part) => scriptText.includes(part));
  }
  const pattern = new RegExp(`(^|/)${text.replaceAll(".", "\\.").replaceAll("*", "[^/]*")}$`);
  return paths.some((path) => pattern.test(path));
}

function isName(page, name) {
  if (name.startsWith("_") || name.endsWith("_"))
    return [...sourceWords].some((word) => (name.startsWith("_") ? word.endsWith(name) : word.startsWith(name)));
  if (/^(test|fuzz)_/.test(name) && isTarget(name)) return true;
  if (isForDevelopers(page)) return sourceWords.has(name) || variables.has(name);
  if (/^tac_/i.test(name)) return publicWords.has(name);
  if (/^TACTUS_/.test(name)) return sourceWords.has(name) || variables.has(name);
  // A metric or a setting may be put together from parts.
  return productWords.has(name) || productWords.has(name.replace(/^tactus_/, "")) || variables.has(`TACTUS_${name.toUpperCase()}`);
}

function* faultsOfSpan(page, text) {
  if (isCommand(text)) {
    for (const command of splitCommands(text)) yield* faultsOfCommand(command, isPath);
    return;
  }
  if (/^[\w.*-]+\/[\w.*/-]*$|^[\w*-]+\.(c|h|ts|mjs|py|md)$/.test(text) && !text.startsWith("..") && !isPath(text))
    yield `there is no ${text}`;
  for (const [flag] of text.matchAll(/(?<![\w-])--[a-z][a-z-]*/g)) if (!flags.has(flag)) yield `nothing takes ${flag}`;
  if (/^build\/|\/.*\.\w+$|^[\w*-]+\.(c|h|json|md)$/.test(text)) return;
  for (const [name] of text.replace(/^-D/, "").matchAll(/(?<![\w*])(\w*_\w+|\w+_|[a-z]+[A-Z]\w+)\b/g))
    if (!isName(page, name)) yield `the source has no ${name}`;
}

/** In a table's row for one flag, a cell that is only a number or a size is its default. */
function faultsOfDefaults({ path, text }) {
  return [...text.matchAll(/^\| `(--[a-z-]+)[^`]*` \|(?:.*?\|)?? (\d+(?:[KMG]iB)?) \|/gm)]
    .filter(([, flag, value]) => defaults.has(flag) && !defaults.get(flag).includes(value))
    .map(([, flag, value]) => `${path}: ${flag} is ${defaults.get(flag).join(" or ")} by default, not ${value}`);
}

export function faultsOfReferences(page, pages) {
  const faults = page.links.flatMap(({ place, target }) => {
    const fault = faultOfLink(page, target, pages);
    return fault ? [`${place}: ${fault}`] : [];
  });
  for (const { place, text } of page.spans.filter((span) => !IMAGINED[page.path]?.includes(span.text)))
    for (const fault of faultsOfSpan(page, text)) faults.push(`${place}: ${fault}`);
  for (const { place, text, language } of page.blocks) {
    if (language === "sh")
      for (const command of splitCommands(text)) for (const fault of faultsOfCommand(command, isPath)) faults.push(`${place}: ${fault}`);
    for (const [name] of text.matchAll(/\bTACTUS_\w+/g))
      if (!isName(page, name) && !IMAGINED[page.path]?.includes(name)) faults.push(`${place}: the source has no ${name}`);
    for (const [, name] of text.matchAll(/\btactus::(\w+)/g))
      if (!isTarget(`tactus::${name}`)) faults.push(`${place}: there is no target tactus::${name}`);
  }
  return [...faults, ...faultsOfDefaults(page)];
}

/** The other way round: a flag that no page names, and a page that no other leads to. */
export function faultsOfOmission(pages) {
  const named = new Set(pages.flatMap(({ text }) => text.match(/--[a-z-]+/g) ?? []));
  const linked = new Set(pages.flatMap(({ path, links }) => links.map(({ target }) => posix.join(posix.dirname(path), target.split("#")[0]))));
  return [
    ...[...subcommands].flatMap(([name, known]) => [...known.keys()].filter((flag) => !named.has(flag)).map((flag) => `no page names ${flag} of tactus ${name}`)),
    ...pages.filter(({ path }) => path.startsWith("docs/") && !linked.has(path)).map(({ path }) => `no page links to ${path}`),
  ];
}
