// Every subject runs in this one process, so that the last test knows all that the server has replied.
import "./access.mjs";
import "./commands.mjs";
import "./crashes.mjs";
import "./events.mjs";
import "./faults.mjs";
import "./http.mjs";
import "./monitoring.mjs";
import "./replays.mjs";
import "./rooms.mjs";

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { Validator } from "@seriousme/openapi-schema-validator";

import { enterScratchFolder, root } from "../support/serving.mjs";
import { description, operations } from "./contract.mjs";
import { Server } from "./server.mjs";

enterScratchFolder();

test("the description is valid OpenAPI, and is what the server serves", async (t) => {
  assert.deepEqual(await new Validator().validate(structuredClone(description)), { valid: true });
  const server = await Server.start(t);
  assert.deepEqual(await server.expect(200, "GET /openapi.json"), description);
  assert.equal((await server.expect(200, "GET /v1")).protocol, 1);
});

test("the source has the routes of the description, and no other", () => {
  const source = readdirSync(`${root}server/api`).map((name) => readFileSync(`${root}server/api/${name}`)).join("");
  const routes = [...source.matchAll(/\.method = "(\w+)",\s+\.path = "([^"]+)"/g)].map(([, method, path]) => `${method} ${path}`);
  assert.deepEqual(routes.sort(), operations.map(({ method, path }) => `${method} ${path}`).sort());
});

// Whatever waits for a worker can time out, but only what waits for a turn can be made to.
test("the server has given every status that the description lists", () => {
  const unseen = operations.flatMap(({ operationId, responses, seen }) =>
    Object.keys(responses).filter((status) => !seen.has(status) && status !== "504").map((status) => `${operationId} ${status}`),
  );
  assert.deepEqual(unseen, []);
  assert.ok(operations.some(({ seen }) => seen.has("504")));
});
