// All that runs the engine, as WebAssembly. The first call loads it.
export { connectLockstep, type LockstepOptions } from "./lockstep.js";
export type { Player } from "./recording.js";
export { type Entry, openReplay, type Replay } from "./replay.js";
export { openSandbox, type Sandbox } from "./sandbox.js";
export { type Verification, verifyReplay } from "./verify.js";
