// Puts into words whatever goes wrong with the world that is shown.
import type { Client, World, WorldNotices } from "@tactus/client";
import type { Opener } from "../sources/opener.js";
import type { Viewer } from "../viewer.js";
import { button, element } from "./dom.js";
import type { Notices } from "./notices.js";

const NO_WEBGL = "This browser gives no WebGL 2, so there is no picture. Turn on hardware acceleration, or try another browser. The panels still work.";

function save(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function reportRefusal(world: World, notices: Notices, { command, field, message }: WorldNotices["refused"]): void {
  // These only carry on a grab, which was refused already or whose body has gone.
  if (command?.op === "set_joint" || command?.op === "remove_joint") return;
  const what = command?.op === "add_joint" ? "grab" : (command?.op ?? "input");
  const named = message.replace(/^body (\d{1,15})\b/, (whole, id: string) => world.body(Number(id))?.name ?? whole);
  // The user pointed at the body, so the field that held it would tell them nothing.
  notices.toast(`Refused (${what}): ${field && !field.startsWith("body") ? `${field}: ` : ""}${named}`);
}

function reportOnRoom(client: Client, opener: Opener, notices: Notices): (() => void)[] {
  return [
    client.on("interrupted", ({ message }) => notices.setBanner("link", `Connection lost: ${message}. Reconnecting…`)),
    client.on("resumed", () => {
      notices.setBanner("link", undefined);
      notices.toast("Connected again. Nothing was lost.", "good");
    }),
    client.on("closed", (closing) => {
      notices.setBanner("link", undefined);
      opener.turnedAway("The connection has ended", closing);
    }),
    client.on("status", ({ state, message }) => notices.setBanner("world", state === "running" ? undefined : `The room is ${state}: ${message}`)),
    client.on("desync", ({ tick, message, report }) => {
      const saving = report ? [button("Save report", () => save(`tick-${tick}.desync`, report))] : [];
      notices.toast(`This tab differed from the server at tick ${tick}, and was put right: ${message}`, "bad", ...saving);
    }),
    client.on("lent", ({ body, access }) => {
      const name = client.body(body)?.name ?? `body ${body}`;
      notices.toast(access === "none" ? `The loan of ${name} has ended` : `You may ${access === "input" ? "steer" : "command"} ${name}`, "good");
    }),
  ];
}

export function reportOn(viewer: Viewer, opener: Opener, notices: Notices): void {
  const { renderer, canvas } = viewer.stage;
  if (!renderer) notices.setBanner("picture", NO_WEBGL);
  canvas.addEventListener("webglcontextlost", () => notices.setBanner("picture", "The browser took WebGL away. The picture returns when it gives it back."));
  canvas.addEventListener("webglcontextrestored", () => notices.setBanner("picture", undefined));

  let removers: (() => void)[] = [];
  viewer.on("leaving", () => {
    for (const remove of removers.splice(0)) remove();
    for (const cause of ["link", "world"]) notices.setBanner(cause, undefined);
  });
  viewer.on("shown", (source) => {
    if (source?.kind === "replay" && source.world.damage) {
      notices.setBanner("world", `This replay plays only to tick ${source.world.lastTick}: ${source.world.damage}`);
    } else if (source?.kind === "scene") {
      removers = [source.world.on("refused", (refusal) => reportRefusal(source.world, notices, refusal))];
    } else if (source?.kind === "room") {
      removers = [source.world.on("refused", (refusal) => reportRefusal(source.world, notices, refusal)), ...reportOnRoom(source.world, opener, notices)];
    }
  });
}
