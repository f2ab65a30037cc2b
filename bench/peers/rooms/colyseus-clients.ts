// Usage: colyseus-clients.ts PORT ROOMS
// Makes the rooms, fills them, and decodes their patches until it is ended.
import { Client } from "@colyseus/sdk";
import { CLIENTS_A_ROOM } from "./trial.js";

const [port, rooms] = process.argv.slice(2);
const client = new Client(`ws://127.0.0.1:${port}`);
for (let made = 0; made < Number(rooms); made++) {
  const { roomId } = await client.create("arena");
  for (let joined = 1; joined < CLIENTS_A_ROOM; joined++) await client.joinById(roomId);
}
console.log("joined");
