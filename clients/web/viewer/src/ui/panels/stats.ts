// Checksums, plots, and the means to make the network worse.
import type { Client, Mode, Stats } from "@tactus/client";
import type { Opener } from "../../sources/opener.js";
import type { Viewer } from "../../viewer.js";
import { checksumsOf } from "../caption.js";
import { choice, element, field, section, setFacts, setShown, setText } from "../dom.js";
import type { Tab } from "./panel.js";
import { Plot } from "./plot.js";

/** Milliseconds. */
const SAMPLE_EVERY = 250;

function slider(name: string, most: number, step: number, unit: string, onInput: () => void) {
  const input = element("input", { type: "range", min: "0", max: String(most), step: String(step), value: "0", "aria-label": name });
  const reading = element("code", {}, `0 ${unit}`);
  input.addEventListener("input", () => {
    setText(reading, `${input.value} ${unit}`);
    onInput();
  });
  return { input, row: field(name, input, reading) };
}

function plotsOf(viewer: Viewer, client: () => Client | undefined) {
  const plots = {
    tick: new Plot("Tick time in this tab", "ms", "#f6b53d", 1),
    bandwidth: new Plot("Bandwidth, both ways", "kbit/s", "#3cc9b3", 10),
    roundTrip: new Plot("Round trip", "ms", "#6c9cf5", 10),
    rollbacks: new Plot("Rollbacks", "a second", "#f47f68", 1),
  };
  let last: { at: number; stats: Stats | undefined } = { at: 0, stats: undefined };

  viewer.on("shown", (source) => {
    last = { at: 0, stats: undefined };
    for (const plot of Object.values(plots)) plot.clear();
    setShown(plots.tick.element, source?.world.internals !== undefined);
    for (const plot of [plots.bandwidth, plots.roundTrip]) setShown(plot.element, client() !== undefined);
    setShown(plots.rollbacks.element, client()?.mode === "lockstep");
  });
  viewer.on("frame", (now) => {
    if (now - last.at < SAMPLE_EVERY) return;
    const [stats, seconds] = [client()?.stats(), (now - last.at) / 1000];
    plots.tick.add(viewer.source?.world.internals?.stepTime ?? 0);
    if (stats && last.stats) {
      const bytes = stats.bytesReceived + stats.bytesSent - last.stats.bytesReceived - last.stats.bytesSent;
      plots.bandwidth.add((8 * bytes) / 1000 / seconds);
      plots.roundTrip.add(stats.roundTrip);
      plots.rollbacks.add((stats.rollbacks - last.stats.rollbacks) / seconds);
    }
    last = { at: now, stats };
  });
  return Object.values(plots);
}

export function statsTab(viewer: Viewer, opener: Opener): Tab {
  const client = () => (viewer.source?.kind === "room" ? viewer.source.world : undefined);
  const impair = () => client()?.impair({ roundTrip: delay.input.valueAsNumber, loss: loss.input.valueAsNumber / 100 });
  const [delay, loss] = [slider("Delay", 500, 10, "ms", impair), slider("Loss", 30, 1, "%", impair)];
  const mode = choice<Mode>("Mode", { lockstep: "Lockstep, predicted", snapshots: "Snapshots" }, (chosen) => opener.switchMode(chosen));
  const [sums, session, counts] = [element("dl", { class: "checksums" }), element("dl"), element("dl")];
  const network = section("Network", field("Mode", mode), delay.row, loss.row, session);
  const plots = plotsOf(viewer, client);

  viewer.on("shown", () => {
    setShown(network, client() !== undefined);
    mode.value = client()?.mode ?? "lockstep";
    mode.disabled = opener.usesToken;
    mode.title = opener.usesToken ? "A token opens only one session. Put #mode=snapshots in the address with the next." : "";
    impair();
  });

  function refresh(): void {
    const { source, catalogue, stage } = viewer;
    if (!source || !catalogue) return;
    setFacts(sums, [["Tick", String(source.world.tick)], ...checksumsOf(source)]);
    for (const plot of plots) plot.draw();
    const awake = catalogue.items.reduce((count, item) => count + Number(!item.asleep), 0);
    setFacts(counts, [
      ["Bodies", `${catalogue.items.length}, ${awake} awake`],
      ["Draw calls", String(stage.renderer?.info.render.calls ?? 0)],
    ]);
    if (source.kind !== "room") return;
    const { inputDelay, predictedTicks, resumes, desyncs } = source.world.stats();
    setFacts(session, [
      ["You are", `${source.role ?? "client"} ${source.world.issuer}`],
      ["Predicted", `${predictedTicks} ticks, ${inputDelay} of delay`],
      ["Faults", `${resumes} resumes, ${desyncs} desyncs`],
    ]);
  }

  const content = [section("Checksum", sums), section("Last 20 seconds", ...plots.map((plot) => plot.element)), network, section("World", counts)];
  return { name: "Stats", content, refresh };
}
