// Follows docs/tutorial.md in an empty folder, with the package as `npm pack` makes it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { brotliCompressSync } from "node:zlib";

import { useChromium } from "./support/chromium.mjs";
import { ROOT, scratch, start, until } from "./support/programs.mjs";

const openPage = useChromium();
const tutorial = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");
const blocks = Object.fromEntries([...tutorial.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)].map(([, name, text]) => [name, text]));

/** No registry is asked: the package's dependencies are packed from the checkout, and the tools are on the path. */
function withoutRegistry(setup) {
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, "clients/web/package.json"), "utf8"));
  const folders = Object.keys(dependencies).map((name) => `"$TACTUS_CHECKOUT/node_modules/${name}"`);
  const install = `mkdir packed\nnpm pack --ignore-scripts --pack-destination packed ${folders.join(" ")}\n$1 ./packed/*.tgz`;
  const offline = setup.replace(/^(npm install \S+) vite@6 tsx$/m, install);
  assert.notEqual(offline, setup);
  return offline;
}

test("the tutorial makes a game for two", async (context) => {
  const { folder: cwd, write } = scratch(context);
  const env = { ...process.env, TACTUS_CHECKOUT: ROOT, PATH: `${join(ROOT, "node_modules/.bin")}:${process.env.PATH}`, NO_COLOR: "1" };
  Object.assign(env, { npm_config_offline: "true", npm_config_audit: "false", npm_config_cache: join(cwd, ".cache") });
  const shell = (script) => promisify(execFile)("bash", ["-ec", script], { cwd, env });
  const begin = (name, more) => start(context, "bash", ["-c", `exec ${blocks[name].trim().replace(/^npx /, "")} ${more}`], { cwd, env });

  await shell(withoutRegistry(blocks.setup));
  for (const [name, text] of Object.entries(blocks)) if (name.includes(".")) write(name, text);
  await shell(`tsc --strict --noEmit --module nodenext --target es2022 --typeRoots "$TACTUS_CHECKOUT/node_modules/@types" --types node --skipLibCheck *.ts`);

  const [address] = await begin("server", "--port 0 --no-viewer --silence-timeout 60000 --input-timeout 60000").line(/ws:\/\/\S+/);
  const rules = begin("rules", address);
  await rules.line(/the rules are running/);
  const [url] = await begin("page", "--host 127.0.0.1 --port 0").line(/http:\/\/\S+/);
  const first = await openPage(context, `${url}#${address}`);
  await first.getByText("You: 0").waitFor();
  const second = await openPage(context, `${url}#${address}`);
  await second.getByText("Rival: 0, You: 0").waitFor();
  await second.keyboard.down("ArrowDown");
  await first.getByText(/You: [1-9]/).waitFor();
  await second.goto("about:blank");
  await until("the rival to go", async () => !(await first.textContent("p")).includes("Rival"));
  assert.equal(rules.log(), "");

  await shell("vite build");
  const files = readdirSync(join(cwd, "dist/assets")).map((name) => readFileSync(join(cwd, "dist/assets", name)));
  const size = files.reduce((sum, bytes) => sum + brotliCompressSync(bytes).length, 0);
  context.diagnostic(`the page, the client and the engine take ${size} bytes with Brotli`);
  assert.ok(files.length === 2 && size < 400_000, `${size} bytes`);
});
