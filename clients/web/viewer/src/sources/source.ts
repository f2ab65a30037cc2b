// The three things that the viewer can show.
import type { Client, Role } from "@tactus/client";
import type { Replay, Sandbox } from "@tactus/client/engine";

interface Captioned {
  title: string;
  about: string;
}

export interface RoomSource extends Captioned {
  kind: "room";
  world: Client;
  /** Undefined if a token chose it. */
  role: Role | undefined;
}

export interface SceneSource extends Captioned {
  kind: "scene";
  world: Sandbox;
  bytes: Uint8Array;
}

export interface ReplaySource extends Captioned {
  kind: "replay";
  world: Replay;
  bytes: Uint8Array;
}

export type Source = RoomSource | SceneSource | ReplaySource;
