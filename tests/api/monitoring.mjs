import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { root, startTactus, until, WebClient } from "../support/serving.mjs";
import { ball, Server, weightless } from "./server.mjs";

test("the metrics count what was done, and totals outlast a room", async (t) => {
  const server = await Server.start(t);
  await server.expect(200, "DELETE default");
  const before = await server.metrics();
  await server.expect(201, "PUT a", { scene: weightless(ball("ball")), paused: true });
  const client = await WebClient.join(server.web, { room: "a" });
  for (const command of [ball("new", { position: [5, 0, 0] }), ball("ball"), ball("ball")]) await server.expect(202, "POST a/commands", { command });
  await server.expect(200, "POST a/step", { tick: 25 });
  const open = await server.metrics("?rooms=true");
  const expected = {
    'tactus_rooms{state="paused"}': 1,
    'tactus_clients{role="player"}': 1,
    'tactus_room_ticks_total{room="a"}': 25,
    'tactus_room_clients{room="a"}': 1,
    tactus_connections: 1,
    tactus_bodies: 2,
    tactus_ready: 1,
  };
  for (const [name, value] of Object.entries(expected)) assert.equal(open[name], value, name);
  await server.expect(200, "DELETE a");
  await client.next("goodbye");

  const after = await server.metrics();
  const growth = (name) => after[name] - before[name];
  const grown = ["tactus_ticks_total", "tactus_tick_duration_seconds_count", 'tactus_commands_total{outcome="applied"}', 'tactus_commands_total{outcome="refused"}'];
  assert.deepEqual(grown.map(growth), [25, 25, 1, 2]);
  assert.equal(growth("tactus_tick_lateness_seconds_count"), 0, "a stepped tick has no time to be late for");
  assert.ok(!Object.keys(after).some((name) => name.includes("{room=")));
  await until(async () => (await server.metrics()).process_open_fds === readdirSync(`/proc/${server.child.pid}/fd`).length);
});

test("each transport's bytes are counted, and lateness is a sound histogram", async (t) => {
  const server = await Server.start(t);
  await Promise.all([server.tcp, server.udp, server.web].map((url) => startTactus("ping", url, "--timeout", "60000")));
  const metrics = await server.metrics();
  for (const transport of ["tcp", "udp", "websocket"])
    for (const way of ["sent", "received"]) assert.ok(metrics[`tactus_${way}_bytes_total{transport="${transport}"}`] > 0, transport);
  const buckets = Object.entries(metrics).filter(([name]) => name.startsWith("tactus_tick_lateness_seconds_bucket"));
  assert.ok(buckets.some(([name]) => name.includes('"0.002"')));
  assert.ok(buckets.every(([, count], i) => i === 0 || count >= buckets[i - 1][1]));
  assert.ok(buckets.at(-1)[1] > 0 && buckets.at(-1)[1] === metrics.tactus_tick_lateness_seconds_count);
});

test("the dashboard, the alerts and the manual name the metrics that there are", async (t) => {
  const server = await Server.start(t);
  const series = Object.keys(await server.metrics("?rooms=true"));
  const namesIn = (text) => new Set(text.match(/\b(tactus|process)_[a-z_]+/g));
  const familiesOf = (names) => [...new Set([...names].map((name) => name.replace(/_(bucket|sum|count)$/, "")))].sort();
  const real = namesIn(series.join());
  const { panels, templating } = JSON.parse(readFileSync(`${root}deploy/grafana/tactus.json`, "utf8"));
  const queries = [...panels.flatMap(({ targets = [] }) => targets.map(({ expr }) => expr)), ...templating.list.map(({ query }) => query)];
  const rules = readFileSync(`${root}deploy/prometheus/alerts.yaml`, "utf8").match(/(?<=expr: ).*/g);
  assert.ok(queries.length > 10 && rules.length > 3);
  for (const query of [...queries, ...rules]) {
    for (const name of namesIn(query)) assert.ok(real.has(name), query);
    for (const [label] of query.matchAll(/\b(state|le|outcome|status|role)="[^"]*"/g)) assert.ok(series.some((each) => each.includes(label)), query);
  }
  assert.deepEqual(familiesOf(namesIn(readFileSync(`${root}docs/monitoring.md`, "utf8"))), familiesOf(real));
});
