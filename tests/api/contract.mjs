// docs/openapi.json, and what holds a reply to it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import Ajv from "ajv";

import { root } from "../support/serving.mjs";

export const description = JSON.parse(readFileSync(`${root}docs/openapi.json`, "utf8"));

const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema({ components: description.components }, "api");
const validators = new Map();

export function assertFits(schema, value) {
  const text = JSON.stringify(schema).replaceAll('"#/', '"api#/');
  if (!validators.has(text)) validators.set(text, ajv.compile(JSON.parse(text)));
  const validate = validators.get(text);
  assert.ok(validate(value), `${JSON.stringify(value)}: ${ajv.errorsText(validate.errors)}`);
}

export const schemaNamed = (name) => ({ $ref: `#/components/schemas/${name}` });
const follow = (item) => (item.$ref ? item.$ref.split("/").slice(1).reduce((at, key) => at[key], description) : item);

/** Each has `seen`, the statuses that the server has given for it. */
export const operations = Object.entries(description.paths).flatMap(([path, item]) =>
  Object.entries(item)
    .filter(([method]) => method !== "parameters")
    .map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
      pattern: new RegExp(`^${path.replaceAll(/\{\w+\}/g, "[^/]+")}$`),
      seen: new Set(),
    })),
);

/** `sent` is the request's JSON, which must fit the description too if the server took it. */
export function assertDescribed(method, target, sent, reply) {
  const operation = operations.find((each) => each.method === method && each.pattern.test(target.split("?")[0]));
  if (!operation) {
    assert.ok([400, 404, 405].includes(reply.status), `${method} ${target} is served and not described`);
    assertFits(schemaNamed("Error"), reply.json);
    return;
  }
  assert.ok(operation.responses[reply.status], `${method} ${target} gave ${reply.status}: ${reply.bytes}`);
  operation.seen.add(String(reply.status));
  const { content, headers = {} } = follow(operation.responses[reply.status]);
  for (const [name, { schema }] of Object.entries(headers)) {
    const value = reply.headers[name.toLowerCase()];
    assertFits(schema, schema.type === "integer" ? Number(value) : value);
  }
  const type = reply.headers["content-type"]?.split(";")[0];
  assert.deepEqual(type ? [type] : [], Object.keys(content ?? {}));
  if (reply.json) assertFits(content[type].schema, reply.json);
  if (sent && reply.status < 300) assertFits(operation.requestBody.content["application/json"].schema, sent);
}
