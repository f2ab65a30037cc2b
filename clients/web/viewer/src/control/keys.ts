// Keys for the world itself. A button that has a key carries it as `aria-keyshortcuts`, and is clicked.
import { pick } from "../model/picking.js";
import type { Viewer } from "../viewer.js";
import type { Driver } from "./driver.js";
import { useTool } from "./tools.js";

function selectNext(viewer: Viewer, step: number): void {
  const moving = viewer.catalogue?.items.filter((item) => item.type !== "static") ?? [];
  const at = moving.findIndex((item) => item.id === viewer.selected);
  viewer.select(moving.at(at < 0 ? Math.min(0, step) : (at + step) % moving.length)?.id);
}

/** On the selected body, or else at the middle of the picture. */
function useToolByKey(viewer: Viewer): void {
  const { stage, catalogue, selection } = viewer;
  const spot = selection && stage.camera.toScreen(selection.position);
  const ray = stage.camera.rayThrough(spot?.x ?? stage.canvas.clientWidth / 2, spot?.y ?? stage.canvas.clientHeight / 2);
  if (catalogue) useTool(viewer, ray, pick(catalogue, ray, (item) => !spot || item === selection));
}

export function listenToKeys(viewer: Viewer, driver: Driver): void {
  const { camera, canvas } = viewer.stage;
  const actions = new Map<string, () => void>([
    ["ArrowLeft", () => camera.nudge(-1, 0)],
    ["ArrowRight", () => camera.nudge(1, 0)],
    ["ArrowUp", () => camera.nudge(0, 1)],
    ["ArrowDown", () => camera.nudge(0, -1)],
    ["+", () => camera.nudge(0, 0, 0.8)],
    ["=", () => camera.nudge(0, 0, 0.8)],
    ["-", () => camera.nudge(0, 0, 1.25)],
    ["[", () => selectNext(viewer, -1)],
    ["]", () => selectNext(viewer, 1)],
    ["Enter", () => useToolByKey(viewer)],
    ["Escape", () => viewer.select(undefined)],
  ]);

  addEventListener("keydown", (event) => {
    const { target, key, code } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) return;
    if (target.closest("dialog, select, input:not([type=range], [type=checkbox])")) return;
    const controlsOwn = target !== canvas && target !== document.body && /^(Arrow|Enter$| $)/.test(key);
    if (controlsOwn) return;
    const shortcut = [...document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")].find(
      (control) => control.getAttribute("aria-keyshortcuts") === key.toLowerCase() && !control.closest("[hidden]"),
    );
    if (driver.press(code)) event.preventDefault();
    else if (shortcut) shortcut.click();
    else actions.get(key)?.();
  });
}
