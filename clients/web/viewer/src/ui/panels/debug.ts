// Switches for debug drawing.
import type { Overlay } from "../../render/layer.js";
import type { QualityChoice } from "../../render/quality.js";
import type { Viewer } from "../../viewer.js";
import { choice, element, field, section, setShown } from "../dom.js";
import type { Tab } from "./panel.js";

const OVERLAYS: [overlay: Overlay, name: string, key: string, needsEngine: boolean][] = [
  ["shapes", "Shapes", "Wireframes, hidden ones too", false],
  ["boxes", "Boxes", "Each shape's bounds", true],
  ["contacts", "Contacts", "Red touch, blue are near", true],
  ["joints", "Joints", "Loads, from green to red", false],
  ["islands", "Islands", "A colour for each", true],
  ["sleep", "Sleep", "Amber awake, blue asleep", false],
  ["triggers", "Triggers", "Green volumes", false],
  ["portals", "Portals", "Violet rectangles", true],
  ["fields", "Fields", "Regions and flows", true],
  ["trails", "Trails", "Of up to 32 bodies", false],
];

export function debugTab(viewer: Viewer): Tab {
  const switches = OVERLAYS.map(([overlay, name, key, needsEngine]) => {
    const box = element("input", { type: "checkbox", "aria-label": name });
    box.addEventListener("change", () => {
      viewer.overlays[box.checked ? "add" : "delete"](overlay);
      viewer.changed();
    });
    viewer.on("shown", (source) => Object.assign(box, { checked: viewer.overlays.has(overlay), disabled: needsEngine && !source?.world.internals }));
    return element("label", { class: "switch" }, box, element("span", {}, name), element("small", {}, key));
  });
  const note = element("p", { class: "note" }, "Snapshots carry no contacts, loads, wheels or fields. Lockstep shows them.");
  const { quality } = viewer.stage;
  const picture = choice<QualityChoice>("Quality", { auto: "Automatic", high: "High", low: "Low" }, (chosen) => (quality.choice = chosen));
  picture.value = quality.choice;
  return {
    name: "Debug",
    content: [section("Draw", ...switches, note), section("Picture", field("Quality", picture))],
    refresh: () => setShown(note, viewer.source?.kind === "room" && !viewer.source.world.internals),
  };
}
