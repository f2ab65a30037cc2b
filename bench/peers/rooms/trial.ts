// What the trials of both servers share.
import { type ChildProcess, spawn } from "node:child_process";
import { cpus } from "node:os";
import { createInterface } from "node:readline";

export const ON_TIME_MS = 2;
export const CLIENTS_A_ROOM = 8;

export interface Load {
  scene: string;
  rooms: number;
  ticks: number;
  /** In ms, from one room's start to the next's. */
  gap: number;
  /** These three are for Tactus alone. The first is of each room, and the second in snapshots a second. */
  clients: number;
  rate: number;
  scheme: string;
}

export interface Outcome {
  /** That the slowest room took over its ticks. */
  seconds: number;
  cpuSeconds: number;
  /** The share of ticks that began within ON_TIME_MS. */
  onTime: number;
  /** Resident. */
  bytes: number;
  /** Sent to clients and to the disk, where that is known. */
  sentBytes?: number;
  replayBytes?: number;
}

export interface Program {
  child: ChildProcess;
  nextLine(): Promise<string>;
}

const started = new Set<ChildProcess>();

/** A server has core 0 to itself, and clients have the others. */
export function start(side: "server" | "clients", ...command: string[]): Program {
  const cores = side === "server" ? "0" : `1-${cpus().length - 1}`;
  const child = spawn("taskset", ["-c", cores, ...command], { stdio: ["pipe", "pipe", side === "server" ? "ignore" : "inherit"] });
  started.add(child);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    child,
    async nextLine() {
      const line = await lines.next();
      if (line.done) throw new Error(`${command.join(" ")} ended early`);
      return line.value;
    },
  };
}

export function endAll(): void {
  for (const child of started) child.kill("SIGKILL");
  started.clear();
}
