// Turns a message of the compact form into the plain one.
import { checksumText, unpackExactly } from "../packing.js";
import type { Message } from "./messages.js";
import * as numbers from "./numbers.js";

const FIXED_ONE = 2 ** 32;
const QUANTITIES = new Set(["point", "normal", "impulse", "speed", "distance", "depth", "anchor_a", "anchor_b", "value"]);

/** By key; and for `type`, by the key of what holds it. */
const CHOICES: Record<string, readonly string[] | undefined> = {
  access: numbers.ACCESSES,
  event: numbers.EVENT_TYPES,
  presence: numbers.PRESENCES,
  reason: numbers.REASONS,
  role: numbers.ROLES,
  state: numbers.ROOM_STATES,
  status: numbers.STATUSES,
  "type in message": numbers.MESSAGE_TYPES,
  "type in bodies": numbers.BODY_TYPES,
  "type in joints": numbers.JOINT_TYPES,
};

const isInteger = (value: unknown): value is number | bigint => typeof value === "number" || typeof value === "bigint";
const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Uint8Array);

function quantity(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(quantity);
  return isInteger(value) ? Number(value) / FIXED_ONE : value;
}

function table(value: unknown, { cellSize, columns }: NonNullable<numbers.ShapeField["table"]>): unknown {
  const [width, bytes] = (columns === 0 ? value : [columns, value]) as [number, Uint8Array];
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const cell = (index: number): number => {
    if (cellSize === 1) return view.getUint8(index);
    const low = view.getUint32(index * cellSize, true);
    return cellSize === 4 ? low : view.getInt32(index * cellSize + 4, true) + low / FIXED_ONE;
  };
  const length = Math.floor(bytes.length / cellSize / width);
  if (columns === 1) return Array.from({ length }, (_, index) => cell(index));
  return Array.from({ length }, (_, row) => Array.from({ length: width }, (__, column) => cell(row * width + column)));
}

function plainShape(compact: Record<string, unknown>): unknown {
  const shape: Record<string, unknown> = { type: numbers.SHAPE_TYPES[compact[0] as number] ?? "unknown" };
  for (const [number, value] of Object.entries(compact)) {
    const field = numbers.SHAPE_FIELDS[number];
    if (field?.table) shape[field.name] = table(value, field.table);
    else if (field?.choices) shape[field.name] = field.choices[value as number];
    else if (field) shape[field.name] = field.fixed ? quantity(value) : value;
  }
  return shape;
}

function plainValue(value: unknown, key: string): unknown {
  if (QUANTITIES.has(key)) return quantity(value);
  if (Array.isArray(value)) return value.map((item) => plainValue(item, key));
  if (isMap(value)) return key === "shape" || key === "shapes" ? plainShape(value) : plainMap(value, key);
  if (!isInteger(value)) return value;
  if (key === "checksum") return checksumText(value);
  return CHOICES[key] ? (CHOICES[key][Number(value)] ?? "unknown") : Number(value);
}

function plainMap(compact: Record<string, unknown>, holder: string): unknown {
  const plain: Record<string, unknown> = {};
  for (const [number, value] of Object.entries(compact)) {
    const key = numbers.KEYS[Number(number)];
    if (key) plain[key] = plainValue(value, key === "type" ? `type in ${holder}` : key);
  }
  return plain;
}

/** Takes either form. A message of a later release comes with a type that `Message` lacks. */
export function readMessage(bytes: Uint8Array): Message {
  const message = unpackExactly(bytes);
  if (!isMap(message)) throw new TypeError("it is not a map");
  if (0 in message) return plainMap(message, "message") as Message;
  const entries = Object.entries(message).map(([key, value]) => [key, isInteger(value) ? Number(value) : value]);
  return Object.fromEntries(entries) as Message;
}
