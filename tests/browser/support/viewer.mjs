// The viewer as its tests use it. `tactus` is the page's own object, which it offers to the console.
import { scratch, startServer, until } from "./programs.mjs";

const box = (half) => [{ type: "box", half_extents: half }];

export const SMALL_SCENE = {
  commands: [
    { op: "spawn", name: "ground", type: "static", shapes: [{ type: "plane" }] },
    { op: "spawn", name: "crate", position: [0, 0.5, 0], mass: 10, shapes: box([0.5, 0.5, 0.5]) },
    { op: "spawn_character", name: "hero", position: [-3, 0, 0] },
    { op: "set_data", key: "view_size", value: "10 3 4" },
    { op: "set_data", key: "view_centre", value: "0 0.5 0" },
    { op: "set_data", key: "view_from", value: "0 0.4 1" },
  ],
};

export function serveScene(test, words = [], scene = SMALL_SCENE) {
  return startServer(test, [scratch(test).write("scene.json", JSON.stringify(scene)), ...words]);
}

/** At the lowest quality, unless the fields say otherwise. */
export function addressOf({ url }, fields = "") {
  return `${url}/#${fields}${fields && "&"}quality=low`;
}

/** Waits until a function of the page's gives something truthy, and returns that. */
export function untilIn(page, probe, argument) {
  return until(probe, () => page.evaluate(probe, argument));
}

export function untilShowing(page, kind) {
  return untilIn(page, (wanted) => window.tactus?.source?.kind === wanted, kind);
}

export function positionOf(page, body) {
  return page.evaluate((ref) => window.tactus.source.world.body(ref)?.position, body);
}

/** Where a body, or a point of the world, is in the window. */
export function spotOf(page, place) {
  return untilIn(page, (wanted) => {
    const { stage, source } = window.tactus;
    const point = stage.camera.target.clone().fromArray(Array.isArray(wanted) ? wanted : source.world.body(wanted).position);
    const { left, top } = stage.canvas.getBoundingClientRect();
    const spot = stage.pictures > 0 && stage.camera.toScreen(point);
    return spot && { x: left + spot.x, y: top + spot.y };
  }, place);
}

/** Leaves the mouse down. */
export async function dragBody(page, body, to) {
  const [start, end] = [await spotOf(page, body), await spotOf(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
}

export function untilNear(page, body, point) {
  return until(`${body} to reach ${point}`, async () => Math.hypot(...(await positionOf(page, body)).map((part, i) => part - point[i])) < 1);
}

export async function dropFile(page, name, content) {
  const dataTransfer = await page.evaluateHandle(([fileName, base64]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], fileName));
    return transfer;
  }, [name, Buffer.from(content).toString("base64")]);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Opens the panel if it is shut. */
export async function openTab(page, name) {
  if (await page.locator("aside").isHidden()) await press(page, "Panel");
  await press(page, name);
}

/** What stands beside a name in the panel. */
export function fact(page, name) {
  return page.locator(`aside dt:text-is("${name}") + dd`).filter({ visible: true });
}

/** Draws now, and returns a small copy of the picture's red, green, blue and alpha. */
export function pixelsOf(page) {
  return page.evaluate(() => {
    const { stage } = window.tactus;
    const { pictures } = stage;
    stage.invalidate();
    // At low quality a frame that comes soon after a picture draws none, and the last call's was dated ahead.
    for (let now = performance.now(); stage.pictures === pictures; now += stage.quality.level.interval) window.tactus.frame(now);
    const pen = new OffscreenCanvas(stage.canvas.width, stage.canvas.height).getContext("2d");
    pen.drawImage(stage.canvas, 0, 0);
    return btoa(Array.from(pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data, (byte) => String.fromCharCode(byte)).join(""));
  }).then((base64) => Buffer.from(base64, "base64"));
}
