export * from "./client.js";
export type * from "./commands.js";
export * from "./world.js";
