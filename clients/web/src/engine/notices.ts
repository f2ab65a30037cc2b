// The notices of the C session, as docs/bindings.md gives them, and what each means to a room.
import type { Access, Hit, Member, Mode, WorldEvent } from "../client.js";
import { refusalOf, type Reply, type Room } from "../net/room.js";
import { checksumText, textOf, unpackExactly } from "../packing.js";

export type Notice = Reply & { tick: number } & (
    | { type: "joined"; issuer: number; mode: Mode; secret: string | null }
    | { type: "tick"; checksum: string }
    | { type: "answer"; sequence: number; id: number }
    | { type: "results"; echo: number; result?: { found: number; hits: Hit[] } }
    | { type: "event"; event: Omit<WorldEvent, "tick" | "certainty">; certainty: WorldEvent["certainty"]; prediction: number }
    | { type: "message"; issuer: number; bytes: Uint8Array }
    | { type: "status"; state: "running" | "slow" | "paused" | "halted" }
    | { type: "lent"; id: number; access: Access }
    | ({ type: "member"; name: Uint8Array } & Omit<Member, "name">)
    | { type: "desync"; report: Uint8Array }
    | { type: "receipt"; receipt: string }
    | { type: "missed"; first_tick: number }
    | { type: "closed"; reason: string | null; retry_after: number }
    | { type: "input_refused"; id: number }
    | { type: "resumed"; restarted: boolean }
    | { type: "interrupted" }
  );

function withNumbers(value: unknown, key: string): unknown {
  if (key === "checksum") return checksumText(value as bigint);
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  if (Array.isArray(value)) return value.map((item) => withNumbers(item, ""));
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withNumbers(item, name)]));
}

export function readNotice(bytes: Uint8Array): Notice {
  return withNumbers(unpackExactly(bytes.slice()), "") as Notice;
}

export function passOn(notice: Notice, room: Room): void {
  const { tick, message = "" } = notice;
  switch (notice.type) {
    case "tick":
      return room.reach(tick, notice.checksum);
    case "answer":
      return room.answer(notice.sequence, notice, notice.id);
    case "results":
      return room.giveResults(notice.echo, notice, notice.result);
    case "event": {
      const { event, certainty, prediction } = notice;
      return room.tell("event", { ...event, tick, certainty, ...(prediction ? { prediction } : {}) });
    }
    case "message":
      return room.tell("message", { issuer: notice.issuer, tick, payload: notice.bytes });
    case "status":
      return room.tell("status", { state: notice.state, message });
    case "lent":
      return room.noteLoan(notice.id, notice.access);
    case "member":
      return room.noteMember({ issuer: notice.issuer, role: notice.role, presence: notice.presence, name: textOf(notice.name) });
    case "desync":
      return room.tell("desync", { tick, message, report: notice.report });
    case "missed":
      return room.tell("missed", { firstTick: notice.first_tick, lastTick: tick });
    case "receipt":
      return room.noteReceipt(tick, notice.receipt);
    case "input_refused":
      return room.refuseInput(notice.id, refusalOf(notice));
    case "interrupted":
      return room.interrupt(message);
    case "resumed":
      return room.resume(notice.restarted ? tick : undefined);
    case "closed": {
      const reason = notice.reason ?? (notice.status === "system" ? "unreachable" : notice.status);
      return room.close({ reason, message, ...(notice.retry_after ? { retryAfter: notice.retry_after } : {}) });
    }
    default:
      return undefined;
  }
}
