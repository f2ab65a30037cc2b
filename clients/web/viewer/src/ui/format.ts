// Numbers and errors as people read them.
/** To three figures, with a prefix: `12.3 kN`. */
export function quantity(value: number, unit: string): string {
  const power = Math.min(3, Math.max(0, Math.floor(Math.log10(Math.abs(value) * 1.0005) / 3)));
  const scaled = value / 1000 ** power;
  return `${Number(Math.abs(scaled) < 1 ? scaled.toFixed(2) : scaled.toPrecision(3))} ${["", "k", "M", "G"][power]}${unit}`;
}

export function numbers(values: readonly number[], unit = ""): string {
  return `${values.map((value) => value.toFixed(2).replace(/^-(0\.00)$/, "$1")).join(", ")} ${unit}`.trim();
}

/** A client's ids are long, so they show as its issuer and its own count. */
export function idText(id: number): string {
  return id < 2 ** 32 ? String(id) : `${Math.floor(id / 2 ** 32)}:${id % 2 ** 32}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function sentence(text: string): string {
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/[^.…!?]$/, "$&.");
}
