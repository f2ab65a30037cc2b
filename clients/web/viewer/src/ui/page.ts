// Lays the page out: a bar, the picture with its controls on top, and a panel.
import type { Driver } from "../control/driver.js";
import type { Headset } from "../control/headset.js";
import type { Opener } from "../sources/opener.js";
import type { Viewer } from "../viewer.js";
import { bar } from "./bar.js";
import { caption } from "./caption.js";
import { dock } from "./dock.js";
import { element } from "./dom.js";
import type { Notices } from "./notices.js";
import { panel } from "./panels/panel.js";
import { stick } from "./stick.js";
import { transport } from "./transport.js";

export interface Parts {
  viewer: Viewer;
  opener: Opener;
  notices: Notices;
  driver: Driver;
  headset: Headset;
}

function acceptDrops(opener: Opener): void {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    opener.openFile(file);
  });
}

export function buildPage(parts: Parts): HTMLElement[] {
  const { viewer, opener, notices, driver } = parts;
  const { canvas, overlays } = viewer.stage;
  const side = panel(viewer, opener);
  const top = element("div", { class: "top" }, caption(viewer), notices.element);
  const bottom = element("div", { class: "bottom" }, stick(viewer, driver), transport(viewer, opener), dock(viewer));
  acceptDrops(opener);
  return [bar(parts, side), element("main", {}, canvas, overlays.labels.element, top, bottom), side];
}
