// Who sent which command, and whether the match verifies.
import type { Entry, Replay } from "@tactus/client/engine";
import { type Verdict, verifyInWorker } from "../../sources/verify.js";
import type { Viewer } from "../../viewer.js";
import { button, element, section, setAttribute, setText } from "../dom.js";
import { messageOf, sentence } from "../format.js";
import type { Tab } from "./panel.js";

/** The log shows at most so many entries, and reads at most so many ticks that have some. */
const [MOST_ENTRIES, MOST_TICKS] = [40, 300];
const LONGEST_TEXT = 240;

function senderName(replay: Replay, issuer: number): string {
  if (issuer < 2) return issuer === 0 ? "the scene" : "the server";
  const { name, role = "client" } = replay.players.get(issuer) ?? {};
  return name ? `${name} (${role} ${issuer})` : `${role} ${issuer}`;
}

function detailsOf({ command, text, payload, to, body }: Entry): string {
  const fields = command ? { ...command, op: undefined } : { to, body, payload: payload && new TextDecoder().decode(payload.subarray(0, LONGEST_TEXT)) };
  const brief = (_: string, value: unknown) => {
    if (Array.isArray(value) && value.length > 8) return [...value.slice(0, 8), "…"];
    return typeof value === "number" && !Number.isInteger(value) ? Number(value.toFixed(3)) : value;
  };
  const all = [text, JSON.stringify(fields, brief).slice(1, -1).replace(/"(\w+)":/g, " $1 ").trim()].filter(Boolean).join("\n");
  return all.length > LONGEST_TEXT ? `${all.slice(0, LONGEST_TEXT)}…` : all;
}

function row(viewer: Viewer, replay: Replay, tick: number, entry: Entry): HTMLElement {
  const what = [entry.kind === "applied" ? undefined : entry.kind, entry.command?.op].filter(Boolean).join(" ");
  const jump = button(String(tick), () => viewer.seek(tick), { "aria-label": `Go to tick ${tick}` });
  const head = element("div", {}, element("strong", {}, what), " ", element("span", {}, senderName(replay, entry.sender)));
  const details = element("code", {}, entry.kind === "joined" ? "" : detailsOf(entry));
  return element("li", { class: tick === replay.tick ? `${entry.kind} now` : entry.kind }, jump, head, details);
}

function latestRows(viewer: Viewer, replay: Replay, withInputs: boolean): HTMLElement[] {
  const rows: HTMLElement[] = [];
  for (let tick = replay.tick, read = 0; tick > replay.firstTick && read < MOST_TICKS && rows.length < MOST_ENTRIES; tick--) {
    if (replay.entryCount(tick) === 0) continue;
    read++;
    const entries = replay.entries(tick).filter((entry) => withInputs || entry.command?.op !== "set_input");
    // Every entry of the tick in view is listed, however many.
    const shown = tick === replay.tick ? entries : entries.slice(rows.length - MOST_ENTRIES);
    for (const entry of shown.reverse()) rows.push(row(viewer, replay, tick, entry));
  }
  return rows.length > 0 ? rows : [element("li", { class: "note" }, "None so far.")];
}

function verdictText({ verdict, firstTick, lastTick, checksum, sealed, message }: Verdict): string {
  if (verdict !== "verified") return `Not verified: ${message}`;
  return `Verified ticks ${firstTick} to ${lastTick}, ${sealed ? "sealed" : "unsealed"}. The last checksum is ${checksum}`;
}

function verifier(viewer: Viewer): HTMLElement {
  const outcome = element("p", { role: "status" });
  let running: AbortController | undefined;
  const say = (tone: string, text: string) => {
    setAttribute(outcome, "class", `verdict ${tone}`);
    setText(outcome, sentence(text));
    setText(start, running ? "Stop" : "Verify");
  };

  async function verify(bytes: Uint8Array): Promise<void> {
    const mine = (running = new AbortController());
    say("", "Simulating every tick…");
    const [tone, text] = await verifyInWorker(bytes, mine.signal).then(
      (verdict) => [verdict.verdict === "verified" ? "good" : "bad", verdictText(verdict)] as const,
      (error: unknown) => ["bad", `Not verified: ${messageOf(error)}`] as const,
    );
    if (running !== mine) return;
    running = undefined;
    say(tone, text);
  }

  const start = button("Verify", () => (running ? running.abort() : viewer.source?.kind === "replay" && void verify(viewer.source.bytes)), { class: "primary" });
  viewer.on("shown", () => {
    running?.abort();
    running = undefined;
    say("", "Simulates the whole match in this browser, and compares every checksum.");
  });
  return element("section", {}, outcome, start);
}

export function replayTab(viewer: Viewer): Tab {
  const inputs = element("input", { type: "checkbox", checked: "" });
  const log = element("ol", { class: "log", "aria-label": "Commands" });
  let shownFor = "";
  viewer.on("shown", () => (shownFor = ""));

  function refresh(): void {
    if (viewer.source?.kind !== "replay") return;
    const key = `${viewer.source.world.tick} ${inputs.checked}`;
    if (key !== shownFor) log.replaceChildren(...latestRows(viewer, viewer.source.world, inputs.checked));
    shownFor = key;
  }

  const filter = element("label", { class: "switch" }, inputs, element("span", {}, "With held inputs"));
  return { name: "Replay", content: [verifier(viewer), section("Commands, latest first", filter, log)], refresh };
}
