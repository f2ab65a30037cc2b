// What both games' pages need: a client, a canvas that fits the window, and keys.
import { type Client, FLOATS_PER_POSE } from "@tactus/client";
import { connectLockstep } from "@tactus/client/engine";

/** Always as text, since names come from players. */
export function show(id: string, text: string | number | boolean): void {
  const element = document.getElementById(id);
  if (element && element.textContent !== String(text)) element.textContent = String(text);
}

/** Joins the server that the page came from. The address may end in `#name=Ada&key=...`. */
export async function join(): Promise<Client> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [name, key] = ["name", "key"].map((field) => fragment.get(field) ?? undefined);
  const client = await connectLockstep(location.origin, { name, key, fallBack: true }).catch((error: Error) => {
    show("link", `Could not join: ${error.message}`);
    throw error;
  });
  show("link", "");
  client.on("interrupted", () => show("link", "Connection lost. Trying again…"));
  client.on("resumed", () => show("link", ""));
  client.on("closed", ({ message }) => show("link", `Disconnected: ${message}`));
  addEventListener("pagehide", () => client.close());
  return client;
}

/** Clears the canvas, and scales it to show at least so many metres about its middle. */
export function beginPicture(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.querySelector("canvas");
  const pen = canvas?.getContext("2d");
  if (!canvas || !pen) throw new Error("the page needs a canvas");
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const scale = Math.min(canvas.width / width, canvas.height / height);
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  return pen;
}

export function disc(pen: CanvasRenderingContext2D, x: number, y: number, radius: number, colour: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/** Calls `draw` for each picture, with every body's pose by its id. */
export function everyFrame(client: Client, draw: (poses: Map<number, number[]>) => void): void {
  requestAnimationFrame(function next() {
    if (client.state === "closed") return;
    const { count, ids, poses } = client.frame();
    const poseAt = (i: number): number[] => [...poses.subarray(i * FLOATS_PER_POSE, (i + 1) * FLOATS_PER_POSE)];
    draw(new Map(Array.from(ids.subarray(0, count), (id, i) => [id, poseAt(i)])));
    requestAnimationFrame(next);
  });
}

/**
 * Returns whether any of some keys is down, and calls `changed` when that may differ. A button with `data-key`
 * stands for that key, on a screen that has none.
 */
export function watchKeys(changed: () => void): (...codes: string[]) => boolean {
  const down = new Set<string>();
  const set = (code: string, isDown: boolean): void => {
    if (down.has(code) === isDown) return;
    down[isDown ? "add" : "delete"](code);
    changed();
  };
  addEventListener("keydown", ({ code }) => set(code, true));
  addEventListener("keyup", ({ code }) => set(code, false));
  addEventListener("blur", () => down.forEach((code) => set(code, false)));
  for (const button of document.querySelectorAll<HTMLElement>("[data-key]")) {
    button.onpointerdown = () => set(button.dataset.key ?? "", true);
    button.onpointerup = button.onpointerleave = () => set(button.dataset.key ?? "", false);
  }
  return (...codes) => codes.some((code) => down.has(code));
}
