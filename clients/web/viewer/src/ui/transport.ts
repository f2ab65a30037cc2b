// Play, pause, step and speed for a scene or a replay, and the replay's timeline.
import type { Replay } from "@tactus/client/engine";
import type { Opener } from "../sources/opener.js";
import type { Viewer } from "../viewer.js";
import { choice, element, setShown, setText, setValue } from "./dom.js";
import { iconButton } from "./icons.js";

const SPEEDS = { "0.1×": "0.1×", "0.25×": "0.25×", "0.5×": "0.5×", "1×": "1×", "2×": "2×", "4×": "4×" };
const BARS = 150;

/** How much was sent in each stretch of the match. */
function drawActivity(canvas: HTMLCanvasElement, replay: Replay): void {
  const counts = new Array<number>(BARS).fill(0);
  const span = replay.lastTick - replay.firstTick + 1;
  for (let tick = replay.firstTick + 1; tick <= replay.lastTick; tick++) {
    const bar = Math.floor((BARS * (tick - replay.firstTick)) / span);
    counts[bar] = (counts[bar] ?? 0) + replay.entryCount(tick);
  }
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const most = Math.max(1, ...counts);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = getComputedStyle(canvas).color;
  counts.forEach((count, bar) => pen.fillRect(4 * bar, canvas.height, 3, -canvas.height * Math.sqrt(count / most)));
}

export function transport(viewer: Viewer, opener: Opener): HTMLElement {
  const local = () => (viewer.source?.kind === "room" ? undefined : viewer.source);

  function setPlaying(playing: boolean): void {
    const source = local();
    if (!source) return;
    if (playing && source.kind === "replay" && source.world.tick >= source.world.lastTick) viewer.seek(source.world.firstTick);
    source.world.speed = playing ? parseFloat(speed.value) : 0;
    viewer.changed();
  }

  function step(ticks: number): void {
    const source = local();
    setPlaying(false);
    if (source?.kind === "scene") source.world.step();
    else if (source) viewer.seek((viewer.seeking ?? source.world.tick) + ticks);
  }

  const isPlaying = () => (local()?.world.speed ?? 0) > 0;
  const speed = choice("Speed", SPEEDS, () => setPlaying(isPlaying()));
  speed.value = "1×";
  const play = iconButton("play", "Play", () => setPlaying(true), "p");
  const pause = iconButton("pause", "Pause", () => setPlaying(false), "p");
  const back = iconButton("back", "Step back", () => step(-1), ",");
  const restart = iconButton("restart", "Restart", () => (local()?.kind === "scene" ? opener.restart() : viewer.seek(0)), "r");
  const scrubber = element("input", { type: "range", step: "1", "aria-label": "Tick" });
  scrubber.addEventListener("input", () => {
    setPlaying(false);
    viewer.seek(scrubber.valueAsNumber);
  });
  const activity = element("canvas", { width: String(4 * BARS), height: "32", "aria-hidden": "true" });
  const timeline = element("div", { class: "timeline" }, activity, scrubber);
  const clock = element("code", { class: "clock", title: "Tick" });
  const controls = [restart, back, play, pause, iconButton("forward", "Step", () => step(1), "."), timeline, clock, speed];
  const made = element("div", { class: "transport floating", role: "group", "aria-label": "Playback", hidden: "" }, ...controls);

  viewer.on("shown", (source) => {
    setShown(made, local() !== undefined);
    for (const control of [back, timeline]) setShown(control, source?.kind === "replay");
    made.classList.toggle("long", source?.kind === "replay");
    if (source?.kind !== "room" && source?.world.speed) speed.value = `${source.world.speed}×`;
    if (source?.kind !== "replay") return;
    Object.assign(scrubber, { min: source.world.firstTick, max: source.world.lastTick });
    drawActivity(activity, source.world);
  });
  viewer.on("refresh", () => {
    const source = local();
    if (!source) return;
    const tick = viewer.seeking ?? source.world.tick;
    if (source.kind === "replay" && tick >= source.world.lastTick) source.world.speed = 0;
    const focused = document.activeElement === play || document.activeElement === pause;
    setShown(play, !isPlaying());
    setShown(pause, isPlaying());
    if (focused) (isPlaying() ? pause : play).focus();
    setValue(scrubber, String(tick));
    setText(clock, source.kind === "replay" ? `${source.world.tick} / ${source.world.lastTick}` : String(tick));
  });
  return made;
}
