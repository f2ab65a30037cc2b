// The WebAssembly module. wasm/bridge.h gives the conventions of its calls.
import { readFile } from "#platform";

import { type Refusal, TactusError } from "../client.js";
import { messageOf, pack, unpack, unpackEach } from "../packing.js";
import { seamImports } from "./seams.js";

type WorldCall = "tick" | "tick_rate" | "checksum" | "settings" | "frame" | "body" | "shapes" | "geometry" | "joints" | "data" | "events";
type MediaCall = "media" | "points" | "faces" | "cells";
type InspectionCall = "contacts" | "bounds" | "dynamic_bodies" | "portals" | "fields" | "wheels" | "is_character" | "is_vehicle";
type LocalCall = "load" | "save" | "destroy" | "step" | "apply" | "query";
type LinkCall = "create" | "destroy" | "give" | "notice" | "advance" | "link_number" | "output" | "fail" | "leave";
type PlayCall = "send" | "query" | "say" | "lend" | "set_input" | "set_interest" | "frame";
type Call =
  | `world_${WorldCall | MediaCall | InspectionCall | LocalCall}`
  | `session_${LinkCall | PlayCall | "inner" | "world" | "next_id" | "shown_tick" | "stats"}`
  | `scene_${"read" | "free" | "build" | "apply_due"}`
  | `replay_${"open" | "next" | "close" | "verify"}`
  | "spell_command_plainly"
  | "fill_inbox"
  | "outbox_bytes"
  | "outbox_size";

type Exports = Record<`web_${Call}`, (...numbers: number[]) => number> & { memory: WebAssembly.Memory; _initialize(): void };

/** What `fetch`, `File` and `readFile` give. */
export type FileBytes = Uint8Array | ArrayBuffer;

export function bytesOf(file: FileBytes): Uint8Array {
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (file instanceof Uint8Array) return file;
  throw new TactusError("invalid", "expected a file's bytes, as a Uint8Array or an ArrayBuffer");
}

/** A place and a cause, as one line. */
export function describe({ field, message }: Pick<Refusal, "field" | "message">): string {
  return field ? `${field}: ${message}` : message;
}

export class Engine {
  /** Of the last step of any world, in ms. */
  stepTime = 0;
  /** What is left of the replay that is being read. */
  unreadReplay: Uint8Array = new Uint8Array();
  #exports!: Exports;
  #stepBegan = 0;

  static async load(): Promise<Engine> {
    const engine = new Engine();
    const { instance } = await WebAssembly.instantiate(await readFile(new URL("./tactus.wasm", import.meta.url)), engine.#imports());
    engine.#exports = instance.exports as unknown as Exports;
    engine.#exports._initialize();
    return engine;
  }

  call(name: Call, ...numbers: number[]): number {
    return this.#exports[`web_${name}`](...numbers);
  }

  /** Fills the inbox for the next call. */
  giveBytes(bytes: Uint8Array): this {
    const at = this.call("fill_inbox", bytes.length);
    this.#at(at, bytes.length).set(bytes);
    return this;
  }

  give(value: unknown): this {
    return this.giveBytes(pack(value));
  }

  /** It lasts until the next call. */
  outbox(): Uint8Array {
    return this.#at(this.call("outbox_bytes"), this.call("outbox_size"));
  }

  /** The outbox's value, which the caller knows the type of. */
  taken(): unknown {
    return unpack(this.outbox().slice());
  }

  read(name: Call, ...numbers: number[]): unknown {
    this.call(name, ...numbers);
    return this.taken();
  }

  readEach(name: Call, ...numbers: number[]): unknown[] {
    this.call(name, ...numbers);
    return unpackEach(this.outbox());
  }

  readDoubles(name: Call, ...numbers: number[]): Float64Array {
    this.call(name, ...numbers);
    return new Float64Array(this.outbox().slice().buffer);
  }

  /** Why the last call returned 0. */
  refusal(): Refusal {
    return this.taken() as Refusal;
  }

  /** For a call that must succeed. */
  require(name: Call, ...numbers: number[]): number {
    const result = this.call(name, ...numbers);
    if (result !== 0) return result;
    const refusal = this.refusal();
    throw new TactusError(refusal.status, describe(refusal));
  }

  #at(address: number, size: number): Uint8Array {
    if (address === 0) throw new TactusError("memory", "the engine is out of memory");
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, size);
  }

  #imports(): WebAssembly.Imports {
    const host = {
      ...seamImports(() => new Uint8Array(this.#exports.memory.buffer)),
      timeStep: (hasEnded: number): void => {
        if (hasEnded) this.stepTime = performance.now() - this.#stepBegan;
        else this.#stepBegan = performance.now();
      },
      readReplay: (_: number, out: number, size: number): number => {
        const bytes = this.unreadReplay.subarray(0, size);
        if (bytes.length > 0) this.#at(out, bytes.length).set(bytes);
        this.unreadReplay = this.unreadReplay.subarray(bytes.length);
        return bytes.length;
      },
    };
    return { host, env: { emscripten_notify_memory_growth: () => undefined } };
  }
}

let loading: Promise<Engine> | undefined;

/** All worlds of a thread share one instance. A failure to load is not remembered. */
export function loadEngine(): Promise<Engine> {
  loading ??= Engine.load().catch((error: unknown) => {
    loading = undefined;
    throw new TactusError("no_engine", `the engine's WebAssembly could not be loaded: ${messageOf(error)}`);
  });
  return loading;
}
