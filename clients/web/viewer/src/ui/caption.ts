// What is being shown, and whether its checksum is the one that it should be.
import type { Source } from "../sources/source.js";
import type { Viewer } from "../viewer.js";
import { element, setAttribute, setShown, setText } from "./dom.js";

/** The checksum worked out in this tab, and the one that it is held to, each with its name. */
export function checksumsOf(source: Source): [string, string][] {
  const here: [string, string] = ["This tab", source.world.checksum];
  if (source.kind === "scene") return [here];
  if (source.kind === "replay") return [here, ["Recorded", source.world.recordedChecksum]];
  const server: [string, string] = ["Server", source.world.serverChecksum];
  return source.world.mode === "lockstep" ? [here, server] : [server];
}

function verdictOn(source: Source): [tone: string, text: string] {
  if (source.kind === "room" && source.world.state !== "joined") return ["bad", "offline"];
  const [own, other] = checksumsOf(source);
  if (!other) return ["plain", source.kind === "room" ? "from the server" : "local"];
  return own?.[1] === other[1] ? ["good", `= ${other[0].toLowerCase()}`] : ["bad", `≠ ${other[0].toLowerCase()}`];
}

export function caption(viewer: Viewer): HTMLElement {
  const [title, about, sum] = [element("h2"), element("p"), element("code", { title: "The checksum of the whole world" })];
  const made = element("div", { class: "caption", hidden: "" }, title, about, sum);
  viewer.on("shown", (source) => {
    setShown(made, source !== undefined);
    setText(title, source?.title ?? "");
    setText(about, source?.about ?? "");
    made.classList.toggle("night", viewer.night);
    document.title = source ? `${source.title} · Tactus` : "Tactus";
  });
  viewer.on("refresh", () => {
    if (!viewer.source) return;
    const [tone, text] = verdictOn(viewer.source);
    setAttribute(sum, "class", tone);
    setText(sum, `${viewer.source.world.checksum} ${text}`);
  });
  return made;
}
