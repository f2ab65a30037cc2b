// The client for snapshots, and every type. Lockstep, sandboxes and replays are in "@tactus/client/engine".
export * from "./client.js";
export type * from "./commands.js";
export { issuerOf } from "./ids.js";
export { connect, type SnapshotOptions } from "./snapshots/snapshot-client.js";
export * from "./world.js";
