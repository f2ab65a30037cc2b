// What this build offers by name, a line each. The path of `census` is the second argument.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";

import ts from "typescript";

import { program, root, tactus } from "../support/serving.mjs";
import { linesOf } from "./frozen.mjs";

const censusProgram = resolve(process.argv[3]);
const run = (...words) => linesOf(execFileSync(words[0], words.slice(1), { encoding: "utf8", maxBuffer: 1 << 26 }));

export const census = (...words) => [...new Set(run(censusProgram, ...words))];
export const listTables = () => census("tables");

/** The shared libraries that this build has made. Each is a link to its soname. */
export function listLibraries() {
  const folder = `${dirname(program)}/../lib`;
  return readdirSync(folder).filter((name) => name.endsWith(".so")).map((name) => `${folder}/${name}`);
}

/** Each library by its soname, without what it exports only for the others. */
export function listSymbols() {
  return listLibraries().flatMap((path) => {
    const symbols = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", path);
    return symbols.filter((symbol) => /^tac/.test(symbol) && !symbol.includes("PRIVATE")).map((symbol) => `${readlinkSync(path)} ${symbol}`);
  });
}

/** Values and types, with the members of each. tables.txt has those of the commands. */
function listExports() {
  const { name, exports } = JSON.parse(readFileSync(`${root}clients/web/package.json`));
  const entries = Object.entries(exports).flatMap(([path, { "tactus-source": source }]) => (source ? [[name + path.slice(1), resolve(root, "clients/web", source)]] : []));
  const options = { noLib: true, types: [], module: ts.ModuleKind.NodeNext };
  const project = ts.createProgram(entries.map(([, source]) => source), options);
  const checker = project.getTypeChecker();
  return entries.flatMap(([entry, source]) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(project.getSourceFile(source))).flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const hasMembers = symbol.members && !symbol.declarations[0].getSourceFile().fileName.endsWith("commands.ts");
      const members = hasMembers ? checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)) : [];
      const sort = symbol.flags & ts.SymbolFlags.Value ? "value" : "type";
      return [`npm ${entry} ${sort} ${exported.name}`, ...members.map((member) => `npm ${entry} member ${exported.name}.${member.name}`)];
    }),
  );
}

function listFlags() {
  const subcommands = tactus(0, "--help").match(/^ {2}\w+(?= {2})/gm).map((word) => word.trim());
  return subcommands.flatMap((word) => tactus(0, word, "--help").match(/^ {2}--[\w-]+/gm).map((flag) => `flag ${word} ${flag.trim()}`));
}

/** The npm package's exports, flags, routes and metrics. The server must have a room. */
export async function listNames(server) {
  const { paths } = await server.expect(200, "GET /openapi.json");
  const methods = (route) => Object.keys(route).filter((key) => key !== "parameters");
  const routes = Object.entries(paths).flatMap(([path, route]) => methods(route).map((method) => `route ${method.toUpperCase()} ${path}`));
  const metrics = String(await server.expect(200, "GET /metrics?rooms=true")).match(/(?<=^# TYPE )tactus.*/gm).map((metric) => `metric ${metric}`);
  return [...listExports(), ...listFlags(), ...routes, ...metrics];
}
