// Every colour in the picture. Bodies that move are saturated, and all that stands still is muted.
import type { Body, Medium, Value } from "@tactus/client";
import { Color } from "three";

export const PALETTE = {
  day: new Color("#e6ebf0"),
  night: new Color("#1f2747"),
  ground: new Color("#ebe6dc"),
  scenery: new Color("#a3aec0"),
  terrain: new Color("#c9c3a8"),
  kinematic: new Color("#56627a"),
  water: new Color("#2a9fc4"),
  liquid: new Color("#1f7fd0"),
  smoke: new Color("#7c8296"),
  hemp: new Color("#b9854a"),
  tyre: new Color("#343947"),
  rope: new Color("#4a4f5e"),
  ink: new Color("#1b2030"),
  accent: new Color("#ff5a36"),
  trigger: new Color("#12b886"),
  portal: new Color("#9046ff"),
  field: new Color("#1790c8"),
  bounds: new Color("#d6249f"),
  contact: new Color("#e11d2e"),
  nearContact: new Color("#2563eb"),
  awake: new Color("#f5a623"),
  asleep: new Color("#6f86b8"),
};

const MOVING = ["#f0654a", "#f6b53d", "#2fae9b", "#4a7fe0", "#e9829f", "#8b6fd6", "#8dbb4c"].map((hex) => new Color(hex));

function hashOf(text: string): number {
  let hash = 7;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
  return hash;
}

/** Varies a colour a little by id, so that like bodies in a heap can be told apart. */
export function shadeOf(colour: Color, id: number): Color {
  return colour.clone().multiplyScalar(0.86 + 0.2 * ((id * 0.618034) % 1));
}

/** `crate 1` and `crate 2` share a hue, as do a ragdoll's bones. Every tab gives a body the same one. */
export function defaultColour({ id, name, type }: Body): Color {
  if (type !== "dynamic") return type === "static" ? PALETTE.scenery : PALETTE.kinematic;
  const family = name === undefined ? id : hashOf(name.replace(/\/.*|[ _-]?\d+$/s, ""));
  return shadeOf(MOVING[family % MOVING.length] ?? PALETTE.accent, id);
}

/** The world's `colour NAME`, or else that of its type. Without one, it has a hue of its own. */
export function colourOfMedium({ id, name, type }: Medium, data: Map<string, Value> | undefined, night: boolean): Color {
  const ofType: Partial<Record<Medium["type"], Color>> = { rope: PALETTE.hemp, smoke: night ? PALETTE.day : PALETTE.smoke, liquid: PALETTE.liquid, waves: PALETTE.water };
  return (name === undefined ? undefined : parseColour(data?.get(`colour ${name}`))) ?? ofType[type] ?? MOVING[id % MOVING.length] ?? PALETTE.accent;
}

/** Reads 0xRRGGBB, `#rgb`, `#rrggbb` or a CSS name. Anything else gives undefined. */
export function parseColour(value: Value | undefined): Color | undefined {
  if (typeof value === "number") return Number.isInteger(value) && value >= 0 && value <= 0xffffff ? new Color(value) : undefined;
  if (typeof value !== "string") return undefined;
  const text = value.toLowerCase();
  return /^#([0-9a-f]{3}){1,2}$/.test(text) || Object.hasOwn(Color.NAMES, text) ? new Color(text) : undefined;
}

/** Neighbouring numbers get hues that are far apart. */
export function distinctColour(number: number, into: Color): Color {
  return into.setHSL((number * 0.618034) % 1, 0.8, 0.36);
}
