// How a bot plays: the nearest of a team goes for the ball, and the others keep their shape.
import type { Vector } from "@tactus/client";

export interface Footballer {
  team: "red" | "blue";
  kickOff: Vector;
  position: Vector;
}

/** The x of a goal line, and how hard a bot runs against a player. */
const GOAL_LINE = 16;
const PACE = 0.8;

const distance = (a: Vector, b: Vector): number => Math.hypot(a[0] - b[0], a[2] - b[2]);

function direction(from: Vector, to: Vector): [x: number, z: number] {
  const length = distance(from, to) || 1;
  return [(to[0] - from[0]) / length, (to[2] - from[2]) / length];
}

export function decide(self: Footballer, team: Footballer[], ball: Vector): { axes: number[]; kicks: boolean } {
  const forward = self.team === "red" ? 1 : -1;
  const [shotX, shotZ] = direction(ball, [forward * GOAL_LINE, 0, 0]);
  const [ballX, ballZ] = direction(self.position, ball);
  const aim = shotX * ballX + shotZ * ballZ;
  const isNearest = team.every((mate) => distance(mate.position, ball) >= distance(self.position, ball));

  // It comes at the ball from behind, and goes round it if it is on the wrong side.
  const round = aim < 0 ? Math.sign(shotX * ballZ - shotZ * ballX || 1) * 1.5 : 0;
  const behind = aim > 0.85 ? 0 : 1.3;
  const attack: Vector = [ball[0] - shotX * behind + shotZ * round, 0, ball[2] - shotZ * behind - shotX * round];
  const isKeeper = Math.abs(self.kickOff[0]) > 10;
  const post: Vector = [isKeeper ? self.kickOff[0] - forward : self.kickOff[0] * 0.6 + ball[0] * 0.6, 0, self.kickOff[2] + ball[2] * 0.25];
  const target = isNearest ? attack : post;

  const pace = PACE * Math.min(distance(self.position, target), 1);
  // A little wobble keeps two bots from pushing the ball against each other for ever.
  const axes = direction(self.position, target).map((part) => part * pace + (Math.random() - 0.5) * 0.3);
  return { axes, kicks: aim > 0.6 && Math.random() < 0.4 };
}
