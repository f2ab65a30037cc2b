import { Driver } from "./control/driver.js";
import { Headset } from "./control/headset.js";
import { listenToKeys } from "./control/keys.js";
import { listenToPointers } from "./control/pointers.js";
import { Quality, QUALITY_CHOICES } from "./render/quality.js";
import { Stage } from "./render/stage.js";
import { readFragment } from "./sources/fragment.js";
import { Opener } from "./sources/opener.js";
import { Notices } from "./ui/notices.js";
import { buildPage } from "./ui/page.js";
import { reportOn } from "./ui/reports.js";
import { Viewer } from "./viewer.js";

const quality = new Quality();
quality.choice = QUALITY_CHOICES.find((choice) => choice === readFragment().get("quality")) ?? "auto";

const stage = new Stage(quality);
const viewer = new Viewer(stage);
const notices = new Notices();
const opener = new Opener(viewer, notices);
const driver = new Driver(viewer);

document.body.append(...buildPage({ viewer, opener, notices, driver, headset: new Headset(viewer, notices) }));
stage.resize();
listenToPointers(viewer);
listenToKeys(viewer, driver);
reportOn(viewer, opener, notices);

function onFrame(): void {
  viewer.frame(performance.now());
}

if (stage.renderer) {
  // A headset has frames of its own, which only the renderer's loop follows.
  stage.renderer.setAnimationLoop(onFrame);
} else {
  requestAnimationFrame(function again() {
    requestAnimationFrame(again);
    onFrame();
  });
}

addEventListener("hashchange", () => opener.followFragment());
// A backend's joints outlast it, so a grab must be let go of first.
addEventListener("pagehide", () => viewer.show(undefined));
addEventListener("pageshow", ({ persisted }) => persisted && opener.followFragment());
opener.followFragment();

// For the browser's console.
Object.assign(window, { tactus: viewer });
