// WebXR: stand in the world, and grab or use the current tool with either controller's trigger.
import { BufferGeometry, Group, Line, LineBasicMaterial, type Object3D, Ray, Vector3, type WebGLRenderer } from "three";
import { PALETTE } from "../model/palette.js";
import { canBeHeld, pickMedium } from "../model/picking-media.js";
import { pick } from "../model/picking.js";
import { messageOf } from "../ui/format.js";
import type { Notices } from "../ui/notices.js";
import type { Viewer } from "../viewer.js";
import { Grab, type Hold, Pinch } from "./grab.js";
import { useTool } from "./tools.js";

/** Metres from the camera's target at which the user stands, at most. */
const FARTHEST = 8;
/** Metres by which a beam may miss a rope. */
const BEAM_SLACK = 0.03;
const BEAM = new BufferGeometry().setFromPoints([new Vector3(), new Vector3(0, 0, -FARTHEST)]);

function rayOf(controller: Object3D): Ray {
  controller.updateWorldMatrix(true, false);
  return new Ray(new Vector3(), new Vector3(0, 0, -1)).applyMatrix4(controller.matrixWorld);
}

export class Headset {
  /** The floor that the user stands on. */
  private readonly floor = new Group();
  private readonly holds = new Map<Object3D, { grab: Hold; distance: number }>();

  constructor(
    private readonly viewer: Viewer,
    private readonly notices: Notices,
  ) {}

  async isPresent(): Promise<boolean> {
    if (!this.viewer.stage.renderer) return false;
    return (await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false)) ?? false;
  }

  async toggle(): Promise<void> {
    const { renderer } = this.viewer.stage;
    if (!renderer || !navigator.xr) return;
    try {
      if (renderer.xr.isPresenting) {
        await renderer.xr.getSession()?.end();
        return;
      }
      const session = await navigator.xr.requestSession("immersive-vr", { requiredFeatures: ["local-floor"] });
      if (!renderer.xr.enabled) this.prepare(renderer);
      this.stand();
      await renderer.xr.setSession(session);
    } catch (error) {
      this.notices.toast(`The headset did not start: ${messageOf(error)}`);
    }
  }

  private prepare({ xr }: WebGLRenderer): void {
    const { stage } = this.viewer;
    xr.enabled = true;
    stage.scene.add(this.floor.add(stage.headset));
    for (const controller of [xr.getController(0), xr.getController(1)]) {
      this.floor.add(controller.add(new Line(BEAM, new LineBasicMaterial({ color: PALETTE.accent }))));
      controller.addEventListener("selectstart", () => this.squeeze(controller));
      controller.addEventListener("selectend", () => this.release(controller));
      controller.addEventListener("disconnected", () => this.release(controller));
    }
    const releaseAll = () => [...this.holds.keys()].forEach((controller) => this.release(controller));
    xr.addEventListener("sessionend", () => {
      releaseAll();
      stage.resize();
    });
    this.viewer.on("leaving", releaseAll);
    this.viewer.on("frame", () => {
      for (const [controller, { grab, distance }] of this.holds) grab.moveTo(rayOf(controller).at(distance, new Vector3()));
    });
  }

  /** On the scenery between the camera and its target, facing the target. */
  private stand(): void {
    const { catalogue, stage } = this.viewer;
    const { camera } = stage;
    camera.setView("3d");
    const back = camera.current.position.clone().sub(camera.target).setY(0).clampLength(0, FARTHEST);
    const { position } = this.floor;
    position.copy(camera.target).add(back);
    const down = new Ray(position.clone().setY(position.y + 2), new Vector3(0, -1, 0));
    position.y = (catalogue && pick(catalogue, down, (item) => item.type === "static")?.point.y) ?? position.y - 1.6;
    this.floor.rotation.y = Math.atan2(back.x, back.z);
  }

  private squeeze(controller: Object3D): void {
    const { catalogue, playable, tool } = this.viewer;
    const ray = rayOf(controller);
    const hit = catalogue && pick(catalogue, ray);
    const inFront = catalogue && pickMedium(catalogue.media.filter((medium) => tool !== "grab" || canBeHeld(medium)), ray, hit?.distance, () => BEAM_SLACK);
    this.release(controller);
    if (tool === "grab" && playable && inFront) this.holds.set(controller, { grab: new Pinch(playable, inFront), distance: inFront.distance });
    else if (tool === "grab" && playable && hit?.item.type === "dynamic") this.holds.set(controller, { grab: new Grab(playable, hit), distance: hit.distance });
    else useTool(this.viewer, ray, hit, inFront);
  }

  private release(controller: Object3D): void {
    this.holds.get(controller)?.grab.release();
    this.holds.delete(controller);
  }
}
