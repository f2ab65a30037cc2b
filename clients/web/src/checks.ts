// A server hangs up on a malformed message, and WebAssembly turns a wrong argument into 0. So what plain JavaScript
// can get wrong is checked first, alike for every kind of world.
import type { Interest, Refusal } from "./client.js";
import { ACCESSES } from "./snapshots/numbers.js";

const LAST_ISSUER = 2 ** 21 - 1;

const refuse = (field: string, message: string): Refusal => ({ status: "invalid", field, message });
const isWithin = (value: unknown, least: number, most: number): boolean => typeof value === "number" && value >= least && value <= most;
const isWhole = (value: unknown, least: number, most = Number.MAX_SAFE_INTEGER): boolean => Number.isInteger(value) && isWithin(value, least, most);
const isPoint = (value: unknown): boolean => Array.isArray(value) && value.length === 3 && [...value].every((part) => isWithin(part, -1e6, 1e6));

export function checkInput(body: number, axes: readonly number[], buttons: number): Refusal | undefined {
  if (!isWhole(body, 1)) return refuse("body", "must be the id of a body");
  if (!isWhole(axes?.length, 0, 8)) return refuse("axes", "must be a list of up to eight");
  if (!Array.from(axes).every((axis) => isWithin(axis, -1, 1))) return refuse("axes", "an axis must be a number from -1 to 1");
  return isWhole(buttons, 0, 2 ** 32 - 1) ? undefined : refuse("buttons", "must be a whole number of 32 bits");
}

export function checkTicks(ticks: Record<string, number | undefined>): Refusal | undefined {
  const wrong = Object.keys(ticks).find((field) => !isWhole(ticks[field] ?? 0, 0));
  return wrong === undefined ? undefined : refuse(wrong, "must be a whole number");
}

function checkHearer(to: unknown, least: number): Refusal | undefined {
  return to === "all" || isWhole(to, least, LAST_ISSUER) ? undefined : refuse("to", 'must be an issuer or "all"');
}

export function checkMessage(payload: unknown, to: unknown): Refusal | undefined {
  const isPayload = typeof payload === "string" || payload instanceof Uint8Array;
  return isPayload ? checkHearer(to, 0) : refuse("payload", "must be text or a Uint8Array");
}

export function checkLoan(body: unknown, to: unknown, access: unknown): Refusal | undefined {
  if (typeof body !== "string" && !isWhole(body, 1)) return refuse("body", "must be a name or an id");
  return ACCESSES.some((known) => known === access) ? checkHearer(to, 1) : refuse("access", `must be one of ${ACCESSES.join(", ")}`);
}

/** It throws, since an interest has no answer, and one that is quietly dropped would show what was meant to be hidden. */
export function requireInterest(interest: Interest): void {
  const { issuer, follow, centre, radius, low, high, ...unknown } = interest;
  const isBox = isPoint(low) && isPoint(high) && low?.every((part, axis) => part <= (high?.[axis] ?? 0));
  const faults: [isAtFault: boolean, text: string][] = [
    [Object.keys(unknown).length > 0, `unknown key "${Object.keys(unknown)[0]}"`],
    [issuer !== undefined && !isWhole(issuer, 1, LAST_ISSUER), "issuer: must be an issuer"],
    [follow !== undefined && !isWhole(follow, 1), "follow: must be the id of a body"],
    [centre !== undefined && (!isPoint(centre) || follow !== undefined), 'centre: must be a point, and cannot go with "follow"'],
    [radius !== undefined && !(isWithin(radius, 1e-9, 4e6) && (follow ?? centre)), 'radius: must be above 0, and needs "follow" or "centre"'],
    [(low !== undefined || high !== undefined) && !isBox, "low, high: must be the corners of a box"],
  ];
  const fault = faults.find(([isAtFault]) => isAtFault);
  if (fault) throw new RangeError(`interest: ${fault[1]}`);
}
