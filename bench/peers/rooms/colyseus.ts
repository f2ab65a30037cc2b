import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { type Load, type Outcome, start } from "./trial.js";

const script = (name: string) => [process.execPath, "--import", "tsx", fileURLToPath(new URL(name, import.meta.url))];

async function freePort(): Promise<string> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return String(port);
}

export async function tryColyseus({ scene, rooms, ticks, gap }: Load): Promise<Outcome> {
  const port = await freePort();
  const server = start("server", ...script("colyseus-server.ts"), scene, String(ticks), port, String(gap));
  await server.nextLine();
  await start("clients", ...script("colyseus-clients.ts"), port, String(rooms)).nextLine();
  server.child.stdin?.write("go\n");
  return JSON.parse(await server.nextLine()) as Outcome;
}
