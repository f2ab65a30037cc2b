// The tools.
import type { Prop, Tool, Viewer } from "../viewer.js";
import { choice, element, setAttribute, setShown } from "./dom.js";
import { iconButton } from "./icons.js";

const TOOLS: [Tool, string][] = [["grab", "Grab"], ["spawn", "Spawn"], ["push", "Push"], ["explode", "Explode"]];
const PROPS: Record<Prop, string> = {
  crate: "Crate",
  ball: "Ball",
  capsule: "Capsule",
  barrel: "Barrel",
  rock: "Rock",
  ragdoll: "Ragdoll",
  character: "Character",
  car: "Car",
};

export function dock(viewer: Viewer): HTMLElement {
  const buttons = TOOLS.map(([tool, label], index) => {
    const take = () => {
      viewer.tool = tool;
      viewer.changed();
    };
    const made = iconButton(tool, label, take, String(index + 1));
    viewer.on("refresh", () => setAttribute(made, "aria-pressed", viewer.tool === tool));
    return made;
  });
  const props = choice("What to spawn", PROPS, (prop) => (viewer.prop = prop));
  const made = element("div", { class: "dock floating", role: "group", "aria-label": "Tools", hidden: "" }, ...buttons, props);
  viewer.on("refresh", () => {
    setShown(made, viewer.playable !== undefined);
    setShown(props, viewer.tool === "spawn");
    setAttribute(viewer.stage.canvas, "data-tool", viewer.playable ? viewer.tool : "grab");
  });
  return made;
}
