// The side panel, which is a sheet at the bottom of a phone. Only the tab in view is kept up to date.
import type { Opener } from "../../sources/opener.js";
import type { Viewer } from "../../viewer.js";
import { button, element, setAttribute, setShown } from "../dom.js";
import { debugTab } from "./debug.js";
import { inspectorTab } from "./inspector.js";
import { replayTab } from "./replay.js";
import { statsTab } from "./stats.js";

export interface Tab {
  name: string;
  content: HTMLElement[];
  refresh(): void;
}

export function panel(viewer: Viewer, opener: Opener): HTMLElement {
  const [stats, inspector, replay] = [statsTab(viewer, opener), inspectorTab(viewer), replayTab(viewer)];
  let current = stats;
  let lastSelected: number | undefined;
  const tabs = [replay, stats, inspector, debugTab(viewer)].map((tab) => ({
    tab,
    page: element("div", { class: "page", role: "region", "aria-label": tab.name }, ...tab.content),
    handle: button(tab.name, () => {
      current = tab;
      viewer.changed();
    }),
  }));
  const handles = element("div", { class: "tabs", role: "group", "aria-label": "Panels" }, ...tabs.map(({ handle }) => handle));
  const made = element("aside", { "aria-label": "Panel" }, handles, ...tabs.map(({ page }) => page));
  made.hidden = !matchMedia("(min-width: 900px)").matches;

  viewer.on("shown", (source) => {
    if (source?.kind === "replay") current = replay;
    else if (current === replay) current = stats;
  });
  viewer.on("refresh", () => {
    if (viewer.selected !== lastSelected && viewer.selected !== undefined) current = inspector;
    lastSelected = viewer.selected;
    for (const { tab, page, handle } of tabs) {
      setShown(page, tab === current);
      setShown(handle, tab !== replay || viewer.source?.kind === "replay");
      setAttribute(handle, "aria-pressed", tab === current);
    }
    if (!made.hidden) current.refresh();
  });
  return made;
}
