// What differs between a browser and Node. node.ts has the same exports.

export function openSocket(url: string): WebSocket {
  return new WebSocket(url);
}

export async function readFile(url: URL): Promise<ArrayBuffer | Uint8Array<ArrayBuffer>> {
  // Vite's development server moves a package's scripts into its cache, and leaves its other files behind.
  const response = await fetch(url.href.replace("/node_modules/.vite/deps/", "/node_modules/@tactus/client/dist/engine/"));
  if (!response.ok) throw new Error(`${url.href} answers ${response.status}`);
  return response.arrayBuffer();
}

export function randomBytes(count: number): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(count));
}
