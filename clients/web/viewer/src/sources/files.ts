// Scenes and replays, from bytes.
import { openReplay, openSandbox } from "@tactus/client/engine";
import type { ReplaySource, SceneSource } from "./source.js";

/** A scene may be 1 GiB, and so may a block of a replay; WebAssembly has 4 GiB for the file and all that it makes. */
const LARGEST_FILE = 2 ** 30;
const REPLAY_MARK = [0x89, 0x54, 0x41, 0x43];

export async function fetchBytes(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function sceneFrom(bytes: Uint8Array, title: string, about: string): Promise<SceneSource> {
  return { kind: "scene", world: await openSandbox(bytes), bytes, title, about };
}

export async function replayFrom(bytes: Uint8Array, title: string): Promise<ReplaySource> {
  const world = await openReplay(bytes);
  const seconds = ((world.lastTick - world.firstTick) / world.tickRate).toFixed(1);
  const facts = [`${seconds} s`, world.room && `of room ${world.room}`, world.started && `from ${world.started.toLocaleString()}`];
  return { kind: "replay", world, bytes, title, about: `${facts.filter(Boolean).join(" ")}, simulated again from its commands.` };
}

export async function sourceFrom(file: File): Promise<SceneSource | ReplaySource> {
  if (file.size > LARGEST_FILE) throw new Error("it is over 1 GiB, which is more than a page can hold");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isReplay = file.name.endsWith(".replay") || REPLAY_MARK.every((byte, i) => bytes[i] === byte);
  return isReplay ? replayFrom(bytes, file.name) : sceneFrom(bytes, file.name, "Your scene, running in this tab alone.");
}
