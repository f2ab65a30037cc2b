// The pages that the real server gives out. Usage: node pages.mjs TACTUS
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { enterScratchFolder, program, tactus, withServer } from "../support/serving.mjs";

enterScratchFolder();
const large = randomBytes(5_000_000);
mkdirSync("site/assets", { recursive: true });
const files = { "index.html": "<p>hi", "assets/a b.js": "let a;", "assets/a b.js.gz": gzipSync("let a;"), "big.wasm": large, "empty.css": "", "empty.css.br": brotliCompressSync(""), "empty.css.gz": gzipSync(""), ".env": "private" };
for (const [name, bytes] of Object.entries(files)) writeFileSync(`site/${name}`, bytes);
writeFileSync("outside.txt", "private");
symlinkSync("../outside.txt", "site/link.txt");
symlinkSync("..", "site/up");

/** Unlike `fetch`, it sends the path as it is written. */
async function get(url, path, options = {}) {
  const [response] = await once(http.request({ host: "127.0.0.1", port: new URL(url).port, path, ...options }).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test("pages come whole, with their types, and compressed for whoever takes that", () =>
  withServer(["--viewer", "site"], async ({ web }) => {
    const index = await get(web, "/?room=1");
    assert.deepEqual([index.status, index.headers["content-type"], `${index.body}`], [200, "text/html; charset=utf-8", "<p>hi"]);
    assert.match(index.headers["content-security-policy"], /script-src 'self'/);
    for (const { headers, body } of await Promise.all([1, 2, 3].map(() => get(web, "/big.wasm"))))
      assert.ok(headers["content-type"] === "application/wasm" && body.equals(large));
    assert.equal(`${(await get(web, "/assets/a%20b.js", { headers: { "Accept-Encoding": "gzip;q=0" } })).body}`, "let a;");
    const packed = await get(web, "/assets/a%20b.js", { headers: { "Accept-Encoding": "gzip, br" } });
    assert.deepEqual([packed.headers["content-encoding"], packed.body], ["gzip", files["assets/a b.js.gz"]]);
    assert.equal((await get(web, "/empty.css")).status, 200);
    assert.equal((await get(web, "/empty.css", { headers: { "Accept-Encoding": "gzip, br, zstd" } })).headers["content-encoding"], "br");
    assert.equal((await get(web, "/big.wasm", { method: "HEAD" })).headers["content-length"], "5000000");
    assert.equal((await get(web, "/", { method: "DELETE" })).status, 405);
    assert.equal((await get(web, "/", { headers: { Host: "rebound.example" } })).status, 403);
  }));

test("nothing outside the folder is served, nor what is hidden or linked in it", () =>
  withServer(["--viewer", "site"], async ({ web }) => {
    const paths = ["/../outside.txt", "/%2e%2e/outside.txt", "/assets/..%2f..%2foutside.txt", `/${process.cwd()}/outside.txt`, "/link.txt", "/up/outside.txt", "/.env", "/assets/"];
    for (const path of paths) assert.equal((await get(web, path)).status, 404, path);
  }));

test("with no viewer it says how to get one, and a bad folder stops it", async () => {
  await withServer(["--no-viewer"], async ({ web }) => assert.match(`${(await get(web, "/")).body}`, /scripts\/build-web/));
  assert.match(tactus(2, "serve", "--port", "0", "--viewer", "nowhere"), /--viewer: cannot read "nowhere"/);
  assert.match(tactus(2, "serve", "--port", "0", "--viewer", "site/assets"), /has no index.html/);
});

test("view serves a replay beside the viewer, and refuses what is none", async () => {
  writeFileSync("scene.json", "{}");
  tactus(0, "run", "scene.json", "--ticks", "5", "--record", "a.replay");
  assert.match(tactus(2, "view", "scene.json", "--viewer", "site"), /scene.json: .*not a.* replay/);
  const child = spawn(program, ["view", "a.replay", "--viewer", "site"]);
  try {
    const url = `${await once(child.stdout, "data")}`.trim();
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/#replay$/);
    assert.deepEqual((await get(url, "/match.replay")).body, readFileSync("a.replay"));
  } finally {
    child.kill("SIGTERM");
  }
  assert.deepEqual(await once(child, "exit"), [0, null]);
});
