// Joins the room of the server that sent the page.
import { type Client, connect, type JoinOptions, type Mode, type Role, TactusError } from "@tactus/client";
import { connectLockstep } from "@tactus/client/engine";
import type { RoomSource } from "./source.js";

export interface Entry extends JoinOptions {
  mode: Mode;
}

const ABOUT: Record<Role | "token", string> = {
  backend: "Throw something, and watch it land in a second tab.",
  player: "You are a player, so you command only the bodies that you spawn or are lent.",
  spectator: "You are a spectator, so you can look but not touch.",
  token: "Your token says what you may command.",
};

async function dial({ mode, ...options }: Entry): Promise<Client> {
  const url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}`;
  if (mode === "snapshots") return connect(url, options);
  try {
    return await connectLockstep(url, { ...options, fallBack: true });
  } catch (error) {
    if (error instanceof TactusError && error.reason !== "no_engine") throw error;
    // The WebAssembly did not load, so nothing was sent and a token is still unspent.
    return connect(url, options);
  }
}

async function joinAs(entry: Entry, role: Role | undefined): Promise<RoomSource> {
  const world = await dial({ ...entry, role });
  return { kind: "room", world, role, title: entry.room ? `Room ${entry.room}` : "Live room", about: ABOUT[role ?? "token"] };
}

/** Asks for the most that the server may give: a backend commands every body, and a player only its own. */
export async function joinRoom(entry: Entry): Promise<RoomSource> {
  if (entry.role || entry.token) return joinAs(entry, entry.role);
  try {
    return await joinAs(entry, "backend");
  } catch (error) {
    if (error instanceof TactusError && error.reason === "forbidden") return joinAs(entry, "player");
    throw error;
  }
}
