// The player's side: it steers the body that the rules lend it, asks to kick, and draws.
import { beginPicture, disc, everyFrame, join, show, watchKeys } from "../common/page.js";

const COLOURS: Record<string, string> = { red: "#ff6b5e", blue: "#5aa9ff" };
/** Pixels of drag for full speed. */
const STICK = 40;

/** On a tall screen the pitch stands on end. */
const isUpright = (): boolean => innerHeight > innerWidth;

function drawPitch(pen: CanvasRenderingContext2D): void {
  const boards = new Path2D("M-14.45-10H14.45L16-8.45V8.45L14.45 10H-14.45L-16 8.45V-8.45Z");
  pen.save();
  pen.clip(boards);
  for (let stripe = -8; stripe < 8; stripe++) {
    pen.fillStyle = stripe % 2 ? "#2f8a4c" : "#2a7f45";
    pen.fillRect(2 * stripe, -10, 2.02, 20);
  }
  pen.restore();
  for (const [x, team] of [[-18, "red"], [16, "blue"]] as const) {
    pen.fillStyle = `${COLOURS[team]}55`;
    pen.fillRect(x, -3, 2, 6);
  }
  pen.lineWidth = 0.12;
  pen.strokeStyle = "#ffffffb0";
  pen.stroke(boards);
  pen.stroke(new Path2D("M0-10V10M3 0A3 3 0 1 0 3 .01M-16-5.5h4.5v11h-4.5M16-5.5h-4.5v11h4.5M-16-3h-2v6h2M16-3h2v6h-2"));
}

function drawName(pen: CanvasRenderingContext2D, name: string, x: number, z: number): void {
  const { x: across, y: down } = pen.getTransform().transformPoint({ x, y: z });
  const metre = Math.hypot(pen.getTransform().a, pen.getTransform().b);
  pen.save();
  pen.resetTransform();
  Object.assign(pen, { font: `600 ${13 * devicePixelRatio}px system-ui`, textAlign: "center", fillStyle: "#fff" });
  pen.fillText(name, across, down - 1.2 * metre, 120 * devicePixelRatio);
  pen.restore();
}

void join().then((client) => {
  let drag = { x: 0, y: 0 };
  let wasKicking = false;

  const steer = (): void => {
    const right = Number(isDown("ArrowRight", "KeyD")) - Number(isDown("ArrowLeft", "KeyA")) + drag.x;
    const down = Number(isDown("ArrowDown", "KeyS")) - Number(isDown("ArrowUp", "KeyW")) + drag.y;
    const length = Math.max(Math.hypot(right, down), 1);
    for (const body of client.loans.keys()) client.setInput(body, (isUpright() ? [-down, right] : [right, down]).map((axis) => axis / length));
    if (isDown("Space") && !wasKicking) void client.say("kick");
    wasKicking = isDown("Space");
  };
  const isDown = watchKeys(steer);

  document.querySelector("canvas")?.addEventListener("pointerdown", (start) => {
    const canvas = start.currentTarget as HTMLElement;
    const follow = ({ clientX, clientY }: PointerEvent): void => {
      drag = { x: (clientX - start.clientX) / STICK, y: (clientY - start.clientY) / STICK };
      steer();
    };
    canvas.setPointerCapture(start.pointerId);
    canvas.onpointermove = follow;
    canvas.onlostpointercapture = () => {
      canvas.onpointermove = null;
      follow(start);
    };
  });

  everyFrame(client, (poses) => {
    const pen = isUpright() ? beginPicture(21, 37) : beginPicture(37, 21);
    if (isUpright()) pen.rotate(-Math.PI / 2);
    drawPitch(pen);
    const ball = client.body("ball")?.id;
    for (const [id, [x = 0, , z = 0]] of poses) {
      const data = client.data(id);
      const [colour, radius] = id === ball ? ["#fff", 0.4] : [COLOURS[String(data.get("team"))], 0.7];
      if (!colour) continue;
      disc(pen, x + 0.1, z + 0.12, radius + 0.05, "#00000050");
      if (client.loans.has(id)) disc(pen, x, z, radius + 0.18, "#ffe066");
      disc(pen, x, z, radius, colour);
      if (data.has("player")) drawName(pen, String(data.get("player")), x, z);
    }
    const match = client.data();
    for (const team of Object.keys(COLOURS)) show(team, match.get(team) ?? 0);
    show("banner", match.get("banner") ?? (client.loans.size === 0 ? "Waiting for a place" : ""));
  });
});
