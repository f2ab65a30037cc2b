// What the spawn tool makes.
import type { Command, Shape, Vector, Wheel } from "@tactus/client";
import type { Prop } from "../viewer.js";

/** Metres from a prop's origin that must be free. */
export const CLEARANCE: Record<Prop, number> = { crate: 0.9, ball: 0.6, capsule: 0.9, barrel: 0.8, rock: 0.8, ragdoll: 0.5, character: 0.5, car: 1.2 };

function rock(): Shape {
  const points = Array.from({ length: 14 }, (_, i): Vector => {
    const y = (2 * i + 1) / 14 - 1;
    const out = (0.45 + 0.25 * Math.random()) * Math.sqrt(1 - y * y);
    return [out * Math.cos(2.4 * i), 0.5 * y, out * Math.sin(2.4 * i)];
  });
  return { type: "hull", points };
}

function car(position: Vector, id: number): Command {
  const wheels = [0.9, -0.9].flatMap((x): Wheel[] => [
    { position: [x, -0.3, 1.3], max_steering: 0.55, drive_torque: 400 },
    { position: [x, -0.3, -1.3], drive_torque: 600, handbrake_torque: 3000 },
  ]);
  const shapes: Shape[] = [
    { type: "box", half_extents: [0.85, 0.25, 1.9] },
    { type: "box", half_extents: [0.7, 0.25, 0.9], position: [0, 0.5, -0.3] },
  ];
  return {
    op: "batch",
    commands: [
      { op: "spawn", position, mass: 1000, centre_of_mass: [0, -0.3, 0], shapes },
      { op: "set_vehicle", body: id, top_speed: 20, wheels },
    ],
  };
}

/** `id` is the one that its first body will get. */
export function spawnCommand(prop: Prop, position: Vector, id: number): Command {
  const simple = (mass: number, shape: Shape): Command => ({ op: "spawn", position, mass, shapes: [shape] });
  const rolling_resistance = 0.02;
  const commands: Record<Prop, Command> = {
    crate: simple(10, { type: "box", half_extents: [0.5, 0.5, 0.5] }),
    ball: simple(5, { type: "sphere", radius: 0.5, restitution: 0.6, rolling_resistance }),
    capsule: simple(8, { type: "capsule", radius: 0.3, half_height: 0.5, rotation: [0, 0, 0.5, 0.87], rolling_resistance }),
    barrel: simple(20, { type: "cylinder", radius: 0.4, half_height: 0.55, rolling_resistance }),
    rock: simple(40, rock()),
    ragdoll: { op: "spawn_ragdoll", name: `ragdoll ${id}`, position },
    character: { op: "spawn_character", position },
    car: car(position, id),
  };
  return commands[prop];
}
