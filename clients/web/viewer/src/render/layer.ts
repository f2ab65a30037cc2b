// The picture is a list of layers. Each draws one kind of thing, and knows of no other.
import type { World } from "@tactus/client";
import type { Object3D } from "three";
import type { Catalogue } from "../model/catalogue.js";
import type { CameraRig } from "./camera.js";

export type Overlay = "shapes" | "boxes" | "contacts" | "joints" | "islands" | "sleep" | "triggers" | "portals" | "fields" | "trails";

export interface Sight {
  world: World;
  catalogue: Catalogue;
  camera: CameraRig;
  overlays: ReadonlySet<Overlay>;
  selected: number | undefined;
  /** Nothing is lit by the sky, so lines must be pale. */
  night: boolean;
  /** Milliseconds. */
  now: number;
}

export interface Layer {
  readonly object: Object3D;
  /** Called before each picture. */
  draw(sight: Sight): void;
  /** Whether it needs a picture though no body has moved. Called for every frame, so it must be cheap. */
  isStale?(sight: Sight): boolean;
}
