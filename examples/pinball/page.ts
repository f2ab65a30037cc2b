// The player's side: two axes drive the flippers' motors, a button launches, and the table is drawn from its shapes.
import type { Shape } from "@tactus/client";

import { beginPicture, disc, everyFrame, join, show, watchKeys } from "../common/page.js";

/** By a word of the body's name. */
const COLOURS = Object.entries({ rails: "#5c6f92", bumper: "#ff4f9a", sling: "#35d6c0", flipper: "#ffc93c", ball: "#f4f7fb" });
/** Milliseconds for which what is struck stays lit. */
const FLASH = 140;

/** Of a rotation about z. */
const angleOf = ([, , z = 0, w = 1]: readonly number[]): number => 2 * Math.atan2(z, w);

function drawShape(pen: CanvasRenderingContext2D, shape: Shape, colour: string): void {
  const [x, y] = shape.position ?? [0, 0];
  pen.save();
  pen.translate(x, y);
  pen.rotate(angleOf(shape.rotation ?? []));
  if (shape.type === "sphere") {
    disc(pen, 0, 0, shape.radius * 1.3, `${colour}28`);
    disc(pen, 0, 0, shape.radius, colour);
    if (shape.events) disc(pen, 0, 0, shape.radius * 0.55, "#ffffff70");
  } else if (shape.type === "capsule") {
    Object.assign(pen, { lineCap: "round", lineWidth: 2 * shape.radius, strokeStyle: colour });
    pen.stroke(new Path2D(`M0 ${-shape.half_height}V${shape.half_height}`));
  }
  pen.restore();
}

void join().then((client) => {
  const isDown = watchKeys(() => {
    const axes = [isDown("ArrowLeft", "ShiftLeft"), isDown("ArrowRight", "ShiftRight")].map((isUp) => (isUp ? 1 : -0.6));
    for (const body of client.loans.keys()) client.setInput(body, axes, Number(isDown("Space")));
  });

  // A predicted hit lights its bumper at once. Its confirmation, a round trip later, must not do so again.
  const litAt = new Map<number | undefined, number>();
  client.on("event", ({ event, body, certainty, prediction }) => {
    if (event === "contact_hit" && (certainty === "predicted" || prediction === undefined)) litAt.set(body, performance.now());
  });

  everyFrame(client, (poses) => {
    const pen = beginPicture(9.6, 15.4);
    pen.transform(1, 0, 0, -1, -0.4, 7.9);
    const felt = pen.createLinearGradient(0, 15, 0, 0.3);
    felt.addColorStop(0, "#252a5c");
    felt.addColorStop(1, "#0f141c");
    pen.fillStyle = felt;
    pen.fill(new Path2D("M-4 0V11.6A4.35 3.55 0 0 0 4.8 11.6V0Z"));
    for (const [id, [x = 0, y = 0, , ...rotation]] of poses) {
      const name = client.body(id)?.name ?? "";
      const colour = performance.now() - (litAt.get(id) ?? -FLASH) < FLASH ? "#ffffff" : COLOURS.find(([word]) => name.includes(word))?.[1];
      if (!colour) continue;
      pen.save();
      pen.translate(x, y);
      pen.rotate(angleOf(rotation));
      for (const shape of client.shapes(id)) drawShape(pen, shape, colour);
      pen.restore();
    }
    const game = client.data();
    for (const key of ["score", "balls", "best"]) show(key, game.get(key) ?? 0);
    show("banner", game.get("balls") ? "" : game.get("score") ? "Game over" : "Launch to play");
  });
});
