// Usage: node join.mjs URL ROOM NAME API
// Joins a paused room as a player, and has the API step it to tick 700 meanwhile.
import assert from "node:assert/strict";

import { WebClient } from "../../../support/serving.mjs";

const [url, room, name, api] = process.argv.slice(2);
await WebClient.join(url, { room, name, snapshot_rate: 1 });
const reply = await fetch(`${api}/v1/rooms/${room}/step`, { method: "POST", body: '{"tick": 700}' });
assert.equal(reply.status, 200);
process.exit();
