// The state of the page, and its frame. Controls change it and the interface shows it; it knows of neither.
import type { Playable, World } from "@tactus/client";
import { Catalogue, type Item } from "./model/catalogue.js";
import { framingOf } from "./model/framing.js";
import type { View } from "./render/camera.js";
import type { Overlay } from "./render/layer.js";
import type { Stage } from "./render/stage.js";
import type { Source } from "./sources/source.js";

export type Tool = "grab" | "spawn" | "push" | "explode";
export type Prop = "crate" | "ball" | "capsule" | "barrel" | "rock" | "ragdoll" | "character" | "car";
export type Driving = "character" | "vehicle";

interface Moments {
  /** The world is about to be closed. */
  leaving: (() => void)[];
  shown: ((source: Source | undefined) => void)[];
  /** Before the world's own frame, so that what is sent shows in it. */
  frame: ((now: number) => void)[];
  /** Time to bring text up to date: a few times a second, and in the frame after a change. */
  refresh: (() => void)[];
}

/** Milliseconds. */
const REFRESH_EVERY = 200;
const SEEK_PER_FRAME = 25;

function flatViewOf(world: World): View | undefined {
  const plane = world.internals?.settings().plane;
  return plane === "xy" ? "side" : plane === "xz" ? "top" : undefined;
}

export class Viewer {
  source: Source | undefined;
  catalogue: Catalogue | undefined;
  selected: number | undefined;
  followed: number | undefined;
  /** How the keys and the stick steer the selected body. */
  driving: Driving | undefined;
  /** The tick that a replay is on its way to. */
  seeking: number | undefined;
  tool: Tool = "grab";
  prop: Prop = "crate";
  night = false;
  readonly overlays = new Set<Overlay>(["triggers", "portals"]);

  private readonly listeners: Moments = { leaving: [], shown: [], frame: [], refresh: [] };
  private nextRefresh = 0;

  constructor(readonly stage: Stage) {}

  /** Undefined in a replay. */
  get playable(): Playable | undefined {
    return this.source?.kind === "replay" ? undefined : this.source?.world;
  }

  get selection(): Item | undefined {
    return this.catalogue?.find(this.selected);
  }

  on<Name extends keyof Moments>(name: Name, listener: Moments[Name][number]): void {
    (this.listeners[name] as Moments[Name][number][]).push(listener);
  }

  /** Call it after setting a field. */
  changed(): void {
    this.nextRefresh = 0;
    this.stage.invalidate();
  }

  /** Takes the source over, and closes the one before. */
  show(source: Source | undefined, keepCamera = false): void {
    for (const listener of this.listeners.leaving) listener();
    this.source?.world.close();
    this.source = source;
    this.catalogue = source && new Catalogue(source.world);
    this.selected = this.driving = this.seeking = undefined;
    if (source) {
      this.catalogue?.update(performance.now());
      this.night = source.world.data().get("view_sky") === "night";
      if (!keepCamera) {
        this.overlays[source.world.data().get("view_trails") === true ? "add" : "delete"]("trails");
        this.stage.camera.setView(flatViewOf(source.world) ?? "3d");
        this.frameAll();
      }
    }
    for (const listener of this.listeners.shown) listener(source);
    this.changed();
  }

  select(id: number | undefined): void {
    if (id === this.selected) return;
    this.selected = id;
    this.driving = id === undefined ? undefined : this.source?.world.internals?.controlOf(id);
    this.changed();
  }

  /** A long way takes several frames, so that the page stays alive. */
  seek(tick: number): void {
    if (this.source?.kind !== "replay") return;
    this.seeking = Math.min(Math.max(tick, this.source.world.firstTick), this.source.world.lastTick);
    this.changed();
  }

  frameAll(): void {
    if (!this.catalogue) return;
    const framing = framingOf(this.catalogue);
    this.followed = framing.follow;
    this.stage.camera.frame(framing);
    this.changed();
  }

  frame(now: number): void {
    const began = performance.now();
    for (const listener of this.listeners.frame) listener(now);
    const { source, seeking, catalogue, stage, overlays, selected, night } = this;
    if (source?.kind === "replay" && seeking !== undefined && source.world.seek(seeking, SEEK_PER_FRAME)) {
      this.seeking = undefined;
      this.changed();
    }
    if (catalogue) {
      const { world } = catalogue;
      const hadMedia = catalogue.media.length > 0;
      if (catalogue.update(now)) stage.invalidate();
      // With snapshots, media come after the first picture has been framed.
      if (!hadMedia && catalogue.media.length > 0 && !world.internals && stage.camera.isAsFramed) this.frameAll();
      if (!stage.renderer?.xr.isPresenting) stage.camera.follow(catalogue.find(this.followed));
      stage.present({ world, catalogue, camera: stage.camera, overlays, selected, night, now }, performance.now() - began);
    }
    if (now < this.nextRefresh) return;
    this.nextRefresh = now + REFRESH_EVERY;
    for (const listener of this.listeners.refresh) listener();
  }
}
