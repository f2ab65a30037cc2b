// Cuts shell text into commands, and checks one without running it.
import { spawnSync } from "node:child_process";

import { parse } from "yaml";

import { files, cmakeText, program, read, sourceWords, subcommands, usageOf } from "./repository.mjs";

const TOKEN = /#.*|\n|\\\n|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+/g;
const SCRIPT = /^(\.ci|scripts|bench|docker|examples)\/([\w/-]+|[\w/-]+\.py)$/;
const PROGRAM = /^(sudo |[A-Z_]+=\S+ )*(tactus( [a-z]|_(bench|simulate)\w* )|(docker|helm|cmake|emcmake|npm|node) |(\.ci|scripts|bench|docker|build|examples)\/\S+ )/;

export const isCommand = (text) => PROGRAM.test(text);

/** Each has its `text`, its `comment`, and the words of each program in it. A line may have only a comment. */
export function splitCommands(text) {
  const commands = [];
  let command;
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    if (token === "\n") command = undefined;
    if (token.trim() === "" || token === "\\\n") continue;
    if (!command) commands.push((command = { start: index, text: "", comment: "", programs: [[]] }));
    if (token.startsWith("#")) {
      command.comment = token;
      continue;
    }
    command.text = text.slice(command.start, index + token.length);
    if (token === "&&" || token === "|") command.programs.push([]);
    else if (command.programs.at(-1).length > 0 || !/^(sudo$|emcmake$|[A-Z_]+=)/.test(token)) command.programs.at(-1).push(token);
  }
  return commands;
}

const isPlaceholder = (word) => /^\[|[A-Z]{3}|^[A-Z]$|…/.test(word);
const after = (words, ...flags) => words.filter((word, index) => flags.includes(words[index - 1]) && !isPlaceholder(word));

function* faultsOfTactus([name, ...words]) {
  if (isPlaceholder(name) || name.startsWith("--")) return;
  const known = subcommands.get(name);
  if (!known) yield `tactus has no subcommand ${name}`;
  for (const [index, word] of known ? words.entries() : []) {
    if (!word.startsWith("--")) continue;
    const [flag, value = words[index + 1]] = word.split("=");
    if (!known.has(flag)) yield `tactus ${name} takes no ${flag}`;
    const choices = known.get(flag)?.split("|") ?? [];
    if (choices.length > 1 && /^[a-z_]+$/.test(value ?? "") && !choices.includes(value)) yield `${flag} cannot be ${value}`;
  }
}

function* faultsOfScript([script, ...words]) {
  if (!files.includes(script)) {
    yield `there is no ${script}`;
    return;
  }
  const usage = usageOf(script);
  if (usage.includes("Arguments go to `tactus serve`")) {
    yield* faultsOfTactus(["serve", ...words]);
    return;
  }
  for (const word of words) {
    if (word.startsWith("--") && !usage.includes(word)) yield `${script} takes no ${word}`;
    if (/^[a-z_]+$/.test(word) && !sourceWords.has(word.replace(/^fuzz_/, ""))) yield `${script} knows no ${word}`;
  }
}

function* faultsOfCmake(words) {
  const presets = JSON.parse(read("CMakePresets.json")).configurePresets.map(({ name }) => name);
  for (const name of after(words, "--preset")) if (!presets.includes(name)) yield `there is no preset ${name}`;
  for (const name of after(words, "--target", "-t")) if (!cmakeText.includes(name)) yield `there is no target ${name}`;
}

/** What follows the image's name goes to its entry point, which must take it. */
function* faultsOfDocker(words) {
  if (words[1] !== "run" || words.includes("--entrypoint")) return;
  const [, ...entry] = JSON.parse(/^ENTRYPOINT (.*)$/m.exec(read("docker/Dockerfile"))[1]);
  const rest = words.slice(words.indexOf("tactus") + 1);
  const { status, stderr } = spawnSync(program, [...entry, ...rest, "--print-settings"], { env: {}, encoding: "utf8" });
  if (status !== 0) yield `the image refuses ${rest.join(" ")}: ${stderr}`;
}

function* faultsOfChart(words) {
  const values = parse(read("deploy/helm/tactus/values.yaml"));
  for (const setting of after(words, "--set"))
    if (setting.split("=")[0].split(".").reduce((value, key) => value?.[key], values) === undefined) yield `the chart has no ${setting}`;
  for (const secret of after(words, "generic"))
    if (!Object.values(values.secrets).includes(secret)) yield `the chart mounts no secret ${secret}`;
}

export function* faultsOfCommand({ programs }, isPath) {
  for (const words of programs.filter((some) => some.length > 0)) {
    const [name] = words;
    if (/(^|\/)tactus$/.test(name) && words.length > 1) yield* faultsOfTactus(words.slice(1));
    else if (SCRIPT.test(name)) yield* faultsOfScript(words);
    else if (name === "cmake" || name === "ctest") yield* faultsOfCmake(words);
    else if (name === "docker") yield* faultsOfDocker(words);
    else if (name === "helm" || name === "kubectl") yield* faultsOfChart(words);
    else if (name.startsWith("tactus_") && !cmakeText.includes(name)) yield `there is no program ${name}`;
    // npm takes `a/b` for a repository on GitHub.
    else if (name === "npm" && words.some((word) => /^[\w-]+\/[\w-]+$/.test(word))) yield "npm needs ./ before a folder";

    for (const word of words.filter((some) => /^(build|deploy|docker|docs|examples|tests)\/[\w./*-]+$/.test(some)))
      if (!isPath(word)) yield `there is no ${word}`;
  }
}
