// The part of the address after `#` says what to show. A browser never sends it to a server.
export function readFragment(): URLSearchParams {
  // A key may hold a plus sign, which a query would take for a space.
  return new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
}

/** Sets each field, or with undefined removes it. `push` makes a step that Back undoes. */
export function writeFragment(changes: Record<string, string | undefined>, push = false): void {
  const fields = readFragment();
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) fields.delete(name);
    else fields.set(name, value);
  }
  const text = [...fields].map((field) => field.filter(Boolean).map(encodeURIComponent).join("=")).join("&");
  const address = new URL(location.href);
  address.hash = text;
  if (address.href !== location.href) history[push ? "pushState" : "replaceState"](null, "", address);
}
