// Usage: node send_messages.mjs URL FILE
// Sends the file's messages as a backend that has one body, with a player beside it. The server must take each.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { WebClient } from "../../../support/serving.mjs";

const [url, file] = process.argv.slice(2);
const backend = await WebClient.join(url, { role: "backend" });
await WebClient.join(url);
await backend.run({ op: "spawn", position: [0, 20, 0], shapes: [{ type: "sphere", radius: 0.5 }] });

for (const text of readFileSync(file, "utf8").trim().split("\n")) {
  const message = JSON.parse(text);
  backend.send(message.type === "input" ? { ...message, input_sequence: 1 } : message);
  if (message.type === "input") assert.equal((await backend.next("timing")).status, undefined);
  if (message.type === "query") assert.equal((await backend.next("results")).status, "ok");
  assert.equal((await backend.run({ op: "set_data", key: "sent", value: text })).status, "ok");
}
process.exit();
