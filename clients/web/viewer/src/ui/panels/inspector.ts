// All that can be read of the selected body.
import type { Body, Joint, Shape, World } from "@tactus/client";
import type { Driving, Viewer } from "../../viewer.js";
import { button, choice, element, field, section, setAttribute, setFacts, setShown, setText, setValue } from "../dom.js";
import { idText, numbers, quantity } from "../format.js";
import type { Tab } from "./panel.js";

type Fact = [string, string];

/** Rows of one list. */
const MOST = 24;

function stateOf({ id, type, asleep, position, rotation, velocity, angularVelocity, mass }: Body): Fact[] {
  const facts: (Fact | undefined)[] = [
    ["Id", id < 2 ** 32 ? String(id) : `${id} (${idText(id)})`],
    ["Type", type === "static" ? type : `${type}, ${asleep ? "asleep" : "awake"}`],
    mass ? ["Mass", `${Number(mass.toPrecision(4))} kg`] : undefined,
    ["Position", numbers(position, "m")],
    ["Rotation", numbers(rotation)],
    velocity && ["Velocity", numbers(velocity, "m/s")],
    angularVelocity && ["Spin", numbers(angularVelocity, "rad/s")],
  ];
  return facts.filter((fact) => fact !== undefined);
}

function describeShape({ type, ...fields }: Shape): Fact {
  const brief = (_: string, value: unknown) => (typeof value === "number" ? Number(value.toPrecision(4)) : value);
  return [type, Object.entries(fields).map(([name, value]) => `${name} ${JSON.stringify(value, brief)}`).join("\n")];
}

function describeJoint(world: World, body: number, { name, type, bodyA, bodyB, force, torque }: Joint): Fact {
  const other = bodyB === body ? bodyA : bodyB;
  const to = other === undefined ? "the world" : (world.body(other)?.name ?? `body ${idText(other)}`);
  const load = force && torque && `${quantity(Math.hypot(...force), "N")}, ${quantity(Math.hypot(...torque), "N·m")}`;
  return [type, [name, `to ${to}`, load].filter(Boolean).join("\n")];
}

function finder(viewer: Viewer): HTMLElement {
  const input = element("input", { type: "search", placeholder: "Find by name or id", "aria-label": "Find a body by name or id" });
  const form = element("form", { role: "search" }, input);
  input.addEventListener("input", () => input.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const world = viewer.source?.world;
    const body = world?.body(input.value) ?? (/^\d{1,16}$/.test(input.value) ? viewer.catalogue?.find(Number(input.value)) : undefined);
    if (body) viewer.select(body.id);
    else input.setCustomValidity("No body has that name or id.");
    input.reportValidity();
  });
  return form;
}

export function inspectorTab(viewer: Viewer): Tab {
  const hint = element("p", { class: "note" }, "Click a body to inspect it, or step through them with [ and ].");
  const [title, state] = [element("h2"), element("dl")];
  const follow = button("Follow", () => {
    viewer.followed = viewer.followed === viewer.selected ? undefined : viewer.selected;
    viewer.changed();
  });
  const despawn = button("Despawn", () => viewer.selected !== undefined && void viewer.playable?.send({ op: "despawn", body: viewer.selected }));
  const drive = choice<Driving | "none">("Drive as", { none: "Nothing", character: "A character", vehicle: "A vehicle" }, (chosen) => {
    viewer.driving = chosen === "none" ? undefined : chosen;
    viewer.stage.canvas.focus();
  });
  const driveRow = field("Drive as", drive);
  const summary = element("section", {}, title, state, driveRow, element("div", { class: "row" }, follow, despawn));
  const lists = ["Shapes", "Joints", "Data"].map((name) => {
    const list = element("dl");
    return { list, part: section(name, list) };
  });

  function refresh(): void {
    const world = viewer.source?.world;
    const body = viewer.selected === undefined ? undefined : world?.body(viewer.selected);
    setShown(hint, !body);
    setShown(summary, body !== undefined);
    const facts: Fact[][] = [[], [], [...(world?.data(body?.id) ?? [])].map(([key, value]) => [key, String(value)])];
    if (world && body) {
      setText(title, body.name ?? `Body ${idText(body.id)}`);
      setFacts(state, stateOf(body));
      setAttribute(follow, "aria-pressed", viewer.followed === body.id);
      if (document.activeElement !== drive) setValue(drive, viewer.driving ?? "none");
      for (const control of [despawn, driveRow]) setShown(control, viewer.playable !== undefined);
      facts[0] = world.shapes(body.id).map(describeShape);
      facts[1] = world.joints().filter(({ bodyA, bodyB }) => bodyA === body.id || bodyB === body.id).map((joint) => describeJoint(world, body.id, joint));
    }
    lists.forEach(({ list, part }, index) => {
      const rows = facts[index] ?? [];
      setShown(part, rows.length > 0);
      setFacts(list, rows.length > MOST ? [...rows.slice(0, MOST), ["…", `${rows.length - MOST} more`]] : rows);
    });
  }

  return { name: "Inspect", content: [element("section", {}, finder(viewer), hint), summary, ...lists.map(({ part }) => part)], refresh };
}
