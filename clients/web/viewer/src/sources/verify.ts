// Verifying simulates a whole match without a pause, so it runs in a worker.
import type { verifyReplay } from "@tactus/client/engine";

export type Verdict = Awaited<ReturnType<typeof verifyReplay>>;

export function verifyInWorker(bytes: Uint8Array, signal: AbortSignal): Promise<Verdict> {
  const worker = new Worker(new URL("./verify.worker.ts", import.meta.url), { type: "module" });
  return new Promise<Verdict>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Verdict | string>) => (typeof data === "string" ? reject(new Error(data)) : resolve(data));
    worker.onerror = ({ message }) => reject(new Error(message || "the worker did not load"));
    signal.addEventListener("abort", () => reject(new Error("it was stopped")));
    worker.postMessage(bytes);
  }).finally(() => worker.terminate());
}
