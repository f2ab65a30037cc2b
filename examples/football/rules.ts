// The rules of football, as a backend. Usage: tsx rules.ts ws://127.0.0.1:7778 [--no-bots]
// The score and the seats are data of the world, so they reach every player and the replay, and outlast this program.
import { type Command, connect, type Ref, type Value, type Vector } from "@tactus/client";

import { decide } from "./bot.js";

const GOALS_TO_WIN = 5;
/** Metres between centres within which a player can kick, and the speed that a kick adds, in m/s. */
const REACH = 1.6;
const KICK = 16;
/** In ticks. */
const KICK_REST = 20;
const CELEBRATION = 120;

interface Place {
  team: "red" | "blue";
  body: string;
  kickOff: Vector;
  /** Of the player who has it. Without one, a bot does. */
  issuer?: number;
  kickedAt: number;
}

/** The teams take turns, so that they fill evenly. Red plays towards +x. */
const places = [[3, 0], [7, -5], [7, 5], [13, 0]].flatMap(([back = 0, z = 0], index) =>
  (["red", "blue"] as const).map((team): Place => {
    return { team, body: `${team} ${index + 1}`, kickOff: [team === "red" ? -back : back, 0, z], kickedAt: -Infinity };
  }),
);

const hasBots = !process.argv.includes("--no-bots");
const room = await connect(process.argv[2] ?? "ws://127.0.0.1:7778", { role: "backend", key: process.env.TACTUS_BACKEND_KEY || undefined });
const run = (...commands: Command[]): Promise<unknown> => room.send({ op: "batch", commands });
const set = (key: string, value: Value | null, body?: Ref): Command => ({ op: "set_data", body, key, value });
let restartAt: number | undefined = room.data().has("banner") ? room.tick : undefined;

/** Held forces follow the body's input, so a player's page can predict its running with no rule at all. */
function makeFootballer({ team, body, kickOff }: Place): Command[] {
  const drive = (input: number, force: Vector): Command => ({ op: "apply_force", body, force, per_mass: true, input, key: `run ${input}`, ticks: 0 });
  return [
    { op: "spawn", name: body, position: kickOff, mass: 70, linear_damping: 4, shapes: [{ type: "sphere", radius: 0.7, friction: 0 }] },
    drive(1, [30, 0, 0]),
    drive(2, [0, 0, 30]),
    set("team", team, body),
  ];
}

function seatPlayers(): void {
  for (const place of places.filter(({ issuer }) => issuer !== undefined && !room.members.has(issuer))) {
    delete place.issuer;
    void run(set("player", null, place.body), set("issuer", null, place.body));
  }
  for (const { issuer, role, name } of room.members.values()) {
    const free = places.find((place) => place.issuer === undefined);
    if (!free || role !== "player" || places.some((place) => place.issuer === issuer)) continue;
    free.issuer = issuer;
    room.setInput(room.body(free.body)?.id ?? 0, []);
    void room.lend(free.body, issuer, "input");
    void run(set("player", name || `Player ${issuer - 2}`, free.body), set("issuer", issuer, free.body));
  }
}

function kick(place: Place): void {
  const [player, ball] = [room.body(place.body), room.body("ball")];
  if (!player || !ball || room.tick < place.kickedAt + KICK_REST) return;
  const [x, z] = [ball.position[0] - player.position[0], ball.position[2] - player.position[2]];
  const distance = Math.hypot(x, z);
  if (distance > REACH || distance === 0) return;
  place.kickedAt = room.tick;
  void run({ op: "apply_impulse", body: "ball", impulse: [(KICK * x) / distance, 0, (KICK * z) / distance], per_mass: true });
}

function score(team: Place["team"]): void {
  const goals = Number(room.data().get(team) ?? 0) + 1;
  restartAt = room.tick + CELEBRATION;
  void run(set(team, goals), set("banner", goals < GOALS_TO_WIN ? `Goal for ${team}!` : `Full time: ${team} wins!`));
}

function judge(trigger: string | undefined): void {
  if (restartAt !== undefined) return;
  if (trigger === "red goal") score("blue");
  if (trigger === "blue goal") score("red");
}

/** The ball may have gone in while these rules were not listening, or its event been lost in a crash of the server. */
async function lookInGoals(): Promise<void> {
  const origin = room.body("ball")?.position ?? [0, 0, 0];
  const results = await room.query({ type: "overlap", find: "all", triggers: true, origin, shapes: [{ type: "sphere", radius: 0.01 }] });
  for (const { body } of results.status === "ok" ? results.hits : []) judge(room.body(body)?.name);
}

function restart(): void {
  const isOver = ["red", "blue"].some((team) => Number(room.data().get(team)) >= GOALS_TO_WIN);
  const put = (body: string, position: Vector): Command[] => [{ op: "set_pose", body, position }, { op: "set_velocity", body, velocity: [0, 0, 0] }];
  // A batch is refused whole, so it must not name a footballer that has been sent off.
  const onPitch = places.filter(({ body }) => room.body(body));
  restartAt = undefined;
  void run(set("banner", null), ...put("ball", [0, 0, 0]), ...onPitch.flatMap(({ body, kickOff }) => put(body, kickOff)));
  if (isOver) void run(set("red", 0), set("blue", 0));
}

function playBots(): void {
  const ball = room.body("ball")?.position;
  const everyone = places.map((place) => ({ ...place, position: room.body(place.body)?.position ?? place.kickOff }));
  for (const [index, place] of places.entries()) {
    const [self, id] = [everyone[index], room.body(place.body)?.id];
    if (place.issuer !== undefined || !ball || !self || !id) continue;
    const { axes, kicks } = decide(self, everyone.filter(({ team }) => team === place.team), ball);
    room.setInput(id, axes);
    if (kicks) kick(place);
  }
}

room.on("refused", ({ message }) => console.error(`refused: ${message}`));
room.on("closed", ({ message }) => console.log(`the match is over: ${message}`));
for (const place of places) {
  if (!room.body(place.body)) await run(...makeFootballer(place));
  else if (room.data(place.body).has("issuer")) place.issuer = Number(room.data(place.body).get("issuer"));
}

room.on("tick", ({ tick }) => {
  seatPlayers();
  if (restartAt !== undefined && tick >= restartAt) restart();
  if (hasBots && tick % 3 === 0) playBots();
});
room.on("message", ({ issuer }) => places.filter((place) => place.issuer === issuer).forEach(kick));
room.on("event", ({ event, name, trigger_name: trigger }) => {
  if (event === "trigger_enter" && name === "ball") judge(trigger);
});
room.on("missed", () => void lookInGoals());
await lookInGoals();
console.log("the rules are running");
