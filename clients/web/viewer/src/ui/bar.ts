// The top of the page: what to show, and how to look at it.
import type { View } from "../render/camera.js";
import { GALLERY } from "../sources/gallery.js";
import type { Opener } from "../sources/opener.js";
import { button, choice, dialog, element, setAttribute, setFacts, setValue } from "./dom.js";
import { iconButton } from "./icons.js";
import type { Parts } from "./page.js";

const HELP = [
  ["Drag a body", "Grab it. Let go while moving to throw."],
  ["Click or tap", "Use the tool; Grab selects"],
  ["Drag elsewhere, arrows", "Orbit, or pan in 2D"],
  ["Right drag, two fingers", "Pan"],
  ["Wheel, pinch, + −", "Zoom"],
  ["1 2 3 4", "Grab, spawn, push, explode"],
  ["[ ] Esc", "Select the previous body, the next or none"],
  ["Enter", "Use the tool on the selected body"],
  ["W A S D, Space", "Drive it; jump or handbrake"],
  ["P , . R", "Pause, step back, step on, restart"],
  ["F G I", "Frame everything, gallery, panel"],
  ["Drop a file", "Open a scene or a replay"],
] as const;

function gallery(opener: Opener): HTMLDialogElement {
  const cards = GALLERY.map(({ name, title, about }) =>
    button([element("strong", {}, title), element("span", {}, about)], () => {
      made.close();
      opener.openExhibit(name);
    }),
  );
  const made = dialog("Gallery", element("div", { class: "gallery" }, ...cards));
  return made;
}

function filePicker(opener: Opener): HTMLInputElement {
  const input = element("input", { type: "file", hidden: "", "aria-label": "Scene or replay file" });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) opener.openFile(file);
    // Or the same file, edited, could not be chosen again.
    input.value = "";
  });
  return input;
}

export function bar({ viewer, opener, headset }: Parts, panel: HTMLElement): HTMLElement {
  const [scenes, picker, keys] = [gallery(opener), filePicker(opener), element("dl", { class: "help" })];
  const help = dialog("Controls", keys);
  setFacts(keys, HELP);

  const inRoom = () => viewer.source?.kind === "room" && viewer.source.world.state !== "closed";
  const room = button("Room", () => (inRoom() ? undefined : opener.join()));
  const browse = button("Gallery", () => scenes.showModal(), { "aria-keyshortcuts": "g", "aria-haspopup": "dialog" });
  const open = button("Open", () => picker.click(), { title: "Open a scene or a replay" });
  const view = choice<View>("View", { "3d": "3D", side: "2D side", top: "2D top" }, (chosen) => viewer.stage.camera.setView(chosen));
  const togglePanel = iconButton("panel", "Panel", () => {
    panel.hidden = !panel.hidden;
    viewer.changed();
  }, "i");
  const helping = iconButton("help", "Controls", () => help.showModal(), "?");
  helping.classList.add("wide-only");
  const looks = element("div", { class: "group" }, view, iconButton("frame", "Frame everything", () => viewer.frameAll(), "f"), helping, togglePanel);
  void headset.isPresent().then((present) => present && looks.prepend(button("VR", () => void headset.toggle(), { "aria-label": "Enter or leave VR" })));

  viewer.on("refresh", () => {
    setValue(view, viewer.stage.camera.view);
    setAttribute(room, "aria-current", viewer.source?.kind === "room");
    setAttribute(browse, "aria-current", viewer.source?.kind === "scene");
    setAttribute(open, "aria-current", viewer.source?.kind === "replay");
    setAttribute(togglePanel, "aria-expanded", !panel.hidden);
  });
  const sources = element("nav", { class: "group", "aria-label": "What to show" }, room, browse, open);
  return element("header", { class: "bar" }, element("h1", {}, element("span", {}, "Tactus")), sources, looks, picker, scenes, help);
}
