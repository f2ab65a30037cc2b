// Strokes on a grid of 20.
import { button, element } from "./dom.js";

const PATHS = {
  grab: "M7 11V4.5a1.2 1.2 0 0 1 2.4 0V9m0-1V3.5a1.2 1.2 0 0 1 2.4 0V9m0-4a1.2 1.2 0 0 1 2.4 0v4m0-2a1.2 1.2 0 0 1 2.4 0v5c0 3.5-2 5.5-5 5.5-2.5 0-3.6-1-5-3L4 11a1.3 1.3 0 0 1 2-1.3L7 11",
  spawn: "M10 2.5 16.5 6v8L10 17.5 3.5 14V6zM3.5 6 10 9.7 16.5 6M10 9.7v7.8",
  push: "M2 10h9M8 6.5l3.5 3.5L8 13.5M14 4h4v12h-4z",
  explode: "m10 2 1.7 4.5L16 4l-1.7 4.3L18 10.5l-4.2 1.2L15 17l-4-2.8L8 18l-.8-4.5L2.5 14l3-3.7L2.5 6.5l4.8.3z",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12M13 4v12",
  forward: "M5 5v10l7-5zM15 5v10",
  back: "M15 5v10l-7-5zM5 5v10",
  restart: "M4 10a6 6 0 1 0 2-4.5L4 7.5M4 3.5v4h4",
  frame: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M10 9.5v1",
  panel: "M3 6h7M14 6h3M3 14h3M10 14h7M12 4v4M8 12v4",
  help: "M7 7.5a3 3 0 1 1 4.5 2.6C10.5 10.7 10 11.2 10 12.5M10 15.8v.2",
  close: "m5 5 10 10M15 5 5 15",
};

export type Icon = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: Icon): SVGElement {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 20 20");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return picture;
}

/** `key` is the one that clicks it. The label shows only where `class` is `labelled`. */
export function iconButton(name: Icon, label: string, onClick: () => void, key?: string): HTMLButtonElement {
  const keyed: Record<string, string> = key ? { "aria-keyshortcuts": key, title: `${label} (${key.toUpperCase()})` } : { title: label };
  return button([icon(name), element("span", {}, label)], onClick, { class: "icon", "aria-label": label, ...keyed });
}
