// The level of derby.test.mjs. Along z, a car meets a curtain, a wall and then a lake. A goal stands to one side.
import { writeFileSync } from "node:fs";

import { tactus } from "../support/serving.mjs";

export const LAKE = { surface: -0.3, z: 14 };
export const SPOT = [12, 0.4, 4];
export const GOAL = { origin: [12, 1.2, 9.5], shapes: [{ type: "box", half_extents: [2, 1.2, 1] }] };

const SIDE = 49;
const [LOWEST, HIGHEST] = [-3, 1];

function heightAt(x, z) {
  const fromLake = Math.min(Math.hypot(x, z - LAKE.z) / 8, 1);
  return -1.2 * (1 + Math.cos(Math.PI * fromLake));
}

function importTerrain() {
  const samples = Buffer.alloc(2 * SIDE * SIDE);
  for (let index = 0; index < SIDE * SIDE; index++) {
    const height = heightAt((index % SIDE) - 24, Math.floor(index / SIDE) - 24);
    samples.writeUInt16LE(Math.round((65535 * (height - LOWEST)) / (HIGHEST - LOWEST)), 2 * index);
  }
  writeFileSync("island.r16", samples);
  const printed = tactus(0, "import", "island.r16", "--height-range", `${LOWEST},${HIGHEST}`);
  const [spawn] = JSON.parse(printed.slice(0, printed.lastIndexOf("}") + 1)).commands;
  return { ...spawn, position: [-24, 0, -24] };
}

/** It stands upright, 4 m by 2.4, and is pinned all round. */
function net(name, position, fields) {
  const [columns, rows] = [11, 7];
  const isOnFrame = (index) => index < columns || index >= columns * (rows - 1) || (index + 1) % columns < 2;
  const pinned = [...Array(columns * rows).keys()].filter(isOnFrame);
  return { op: "spawn_cloth", name, position, rotation: [1, 0, 0, 1], size: [4, 2.4], spacing: 0.4, pinned, ...fields };
}

function car() {
  const axle = (z, fields) => [0.8, -0.8].map((x) => ({ position: [x, -0.3, z], ...fields }));
  return [
    { op: "spawn", name: "car", position: [0, 0.7, -14], mass: 1200, centre_of_mass: [0, -0.25, 0], shapes: [{ type: "box", half_extents: [0.9, 0.3, 2] }] },
    { op: "set_vehicle", body: "car", wheels: [...axle(1.4, { drive_torque: 700 }), ...axle(-1.4, { drive_torque: 700 })] },
  ];
}

export function writeLevel(path) {
  const commands = [
    importTerrain(),
    { op: "spawn_waves", name: "lake", position: [0, LAKE.surface, LAKE.z], spacing: 0.5 },
    net("curtain", [0, 1.4, -6], { tear: 0.5 }),
    net("net", [12, 1.4, 10], { mass: 10, damping: 100, compliance: 1000 }),
    { op: "spawn", name: "goal", type: "static", position: GOAL.origin, shapes: [{ ...GOAL.shapes[0], trigger: true }] },
    { op: "spawn", name: "wall", type: "static", position: [0, 0.8, 2], shapes: [{ type: "box", half_extents: [2, 0.8, 0.1], density: 500 }] },
    { op: "set_breakable", body: "wall", impulse: 1500, pieces: 12 },
    { op: "spawn", name: "ball", position: SPOT, mass: 1, shapes: [{ type: "sphere", radius: 0.4 }] },
    ...car(),
  ];
  writeFileSync(path, JSON.stringify({ commands }));
}
