// The on-screen stick and button, there while a body is being driven.
import type { Driver } from "../control/driver.js";
import type { Viewer } from "../viewer.js";
import { element, setShown, setText } from "./dom.js";

/** Pixels that the knob can travel. */
const THROW = 36;

/** Calls back while a pointer is down on the control, and with undefined as it lifts. */
function track(control: HTMLElement, onChange: (event: PointerEvent | undefined) => void): void {
  control.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    control.setPointerCapture(event.pointerId);
    onChange(event);
  });
  control.addEventListener("pointermove", (event) => control.hasPointerCapture(event.pointerId) && onChange(event));
  for (const end of ["pointerup", "pointercancel", "lostpointercapture"]) control.addEventListener(end, () => onChange(undefined));
}

export function stick(viewer: Viewer, driver: Driver): HTMLElement {
  const knob = element("div");
  const pad = element("div", { class: "stick", role: "img", "aria-label": "Stick; W, A, S and D do the same", title: "W A S D" }, knob);
  track(pad, (event) => {
    const { left, top, width, height } = pad.getBoundingClientRect();
    const [x, y] = event ? [event.clientX - left - width / 2, event.clientY - top - height / 2] : [0, 0];
    const scale = 1 / Math.max(THROW, Math.hypot(x, y));
    driver.stick.right = x * scale;
    driver.stick.ahead = -y * scale;
    knob.style.translate = `${x * scale * THROW}px ${y * scale * THROW}px`;
  });
  const action = element("button", { type: "button", class: "action", title: "Space" });
  track(action, (event) => (driver.stick.action = event !== undefined));
  action.addEventListener("keydown", ({ code }) => driver.press(code));

  const made = element("div", { class: "driving", hidden: "" }, pad, action);
  viewer.on("refresh", () => {
    setShown(made, driver.active);
    setText(action, viewer.driving === "vehicle" ? "Brake" : "Jump");
  });
  return made;
}
