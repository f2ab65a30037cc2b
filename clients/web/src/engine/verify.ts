import type { Refusal } from "../client.js";
import { bytesOf, describe, type FileBytes, loadEngine } from "./module.js";

export interface Verification {
  verdict: "verified" | "diverged" | "damaged" | "other_revision" | "unreadable";
  /** The ticks that hold, and the checksum of the last. */
  firstTick: number;
  lastTick: number;
  checksum: string;
  sealed: boolean;
  /** The verdict and its cause, for people. */
  message: string;
}

type Report = Omit<Verification, "message"> & { differingTick: number; offset: number; cause: Refusal };

function explain({ verdict, firstTick, lastTick, sealed, differingTick, offset, cause }: Report): string {
  if (verdict === "verified") return `ticks ${firstTick} to ${lastTick} give their recorded checksums${sealed ? "" : ", but the replay is unsealed"}`;
  if (verdict === "diverged") return `the simulation differs at tick ${differingTick}: ${describe(cause)}`;
  return verdict === "damaged" ? `it is damaged at byte ${offset}: ${describe(cause)}` : describe(cause);
}

/** Does what `tactus verify` does. It holds its thread while it simulates, so a page should call it in a Worker. */
export async function verifyReplay(file: FileBytes): Promise<Verification> {
  const engine = await loadEngine();
  engine.unreadReplay = bytesOf(file);
  const report = engine.read("replay_verify") as Report;
  const { verdict, firstTick, lastTick, checksum, sealed } = report;
  return { verdict, firstTick, lastTick, checksum, sealed, message: explain(report) };
}
