// Media by snapshots, through the TypeScript decoder, against the engine beside it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Album } from "../../clients/web/dist/snapshots/album.js";
import { root, until } from "../support/serving.mjs";
import { withRoom } from "./clients.mjs";

const SCENE = `${root}tests/server/media.json`;
const LATER = Infinity;

const isNear = (a, b, tolerance) => a.length === b.length && a.every((number, i) => (Number.isNaN(number) ? Number.isNaN(b[i]) : Math.abs(number - b[i]) <= tolerance));

function isRoundingOf(shown, exact) {
  const living = ({ points }) => points.map((number, i) => (Number.isNaN(points[i - (i % 3)]) ? NaN : number));
  const pointStep = exact.corners > 0 ? 2 ** -10 : exact.radius / 4;
  const cellStep = (exact.type === "smoke" ? 1 : exact.spacing) / 128;
  return isNear(living(shown), living(exact), pointStep / 2 + 1e-6) && isNear(shown.values, exact.values, cellStep / 2 + 1e-6);
}

test("snapshots show each type of medium as lockstep has it, until it goes", () =>
  withRoom([SCENE], async (join) => {
    const lockstep = await join("lockstep", { predict: false, role: "backend" });
    const history = [];
    lockstep.on("tick", () => history.push(lockstep.media()));
    const [watcher, blind] = [await join("snapshots"), await join("snapshots", { mediaRate: 0 })];
    await until(() => watcher.tick > 50 && watcher.media().length === 7);
    const [shown, tick] = [watcher.media(LATER), watcher.tick];
    await until(() => lockstep.tick > tick);

    assert.deepEqual(shown.map((medium) => medium.type), ["particles", "rope", "cloth", "soft_body", "smoke", "liquid", "waves"]);
    for (const [i, medium] of shown.entries()) {
      const exact = history.map((media) => media[i]).findLast((earlier) => isRoundingOf(medium, earlier));
      assert.ok(exact, `no tick had that ${medium.type}`);
      for (const field of ["id", "name", "faces", "corners", "cells", "pointsGone"]) assert.deepEqual(medium[field], exact[field], field);
      assert.ok(isNear([...medium.low, medium.radius, medium.spacing], [...exact.low, exact.radius, exact.spacing], 0.001));
    }
    assert.deepEqual(blind.media(), []);
    await lockstep.send({ op: "despawn_medium", medium: "flag" });
    await until(() => watcher.media().length === 6);
  }));

test("a medium glides to its newest likeness, and a bad record is refused", () => {
  const bitsOf = (value, width) => Array.from({ length: width }, (_, i) => (value >> i) & 1);
  /** Every word is spelt out in ten bits. */
  const part = (words) => [...bitsOf(0, 12), ...words.flatMap((word, i) => [...(i % 16 === 0 ? [1, ...bitsOf(11, 5)] : []), 0, ...bitsOf(2 * word, 10)])];
  const record = (tick, x, cut = 0) => {
    const bits = [[1, 0, 0, 0, 1, ...Array(15).fill(0)], [0], [x, 0, 0]].flatMap(part);
    const bytes = Array.from({ length: Math.ceil(bits.length / 8) - cut }, (_, i) => bits.slice(8 * i, 8 * i + 8).reduce((sum, bit, place) => sum | (bit << place), 0));
    return Uint8Array.of(0, 0, 0, 6 + bytes.length, 0x94, 5, tick, 0xc0, 0xc4, bytes.length, ...bytes);
  };
  const album = new Album(60);
  for (const byte of record(1, 10)) album.take(Uint8Array.of(byte), 0);
  album.take(record(7, 30), 1000);
  assert.deepEqual([1000, 1025, 1100].map((now) => album.at(now)[0].points[0]), [10, 15, 30]);
  assert.equal(album.at(1100)[0], album.at(1200)[0]);
  assert.throws(() => album.take(record(8, 30, 2), 2000), /cut short/);
});
