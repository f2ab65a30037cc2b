// Sky, sun and haze, which all keep to the camera's scale.
import { Color, DirectionalLight, Fog, HemisphereLight, Matrix4, type Scene, Vector3 } from "three";
import { PALETTE } from "../model/palette.js";
import type { CameraRig } from "./camera.js";

const SUNLIGHT = 1.9;
export const TO_SUN = new Vector3(-0.48, 0.76, 0.44).normalize();
const FROM_SUN_FRAME = new Matrix4().lookAt(TO_SUN, new Vector3(), new Vector3(0, 1, 0));
const INTO_SUN_FRAME = FROM_SUN_FRAME.clone().invert();

export class Lighting {
  private readonly sun = new DirectionalLight("#fff1dc");
  private readonly fog = new Fog(PALETTE.day);
  private readonly sky = new Color();

  constructor(scene: Scene) {
    scene.add(new HemisphereLight("#e4ecff", "#dccfc0", 2.0), this.sun, this.sun.target);
    scene.fog = this.fog;
    scene.background = this.sky;
    this.sun.shadow.radius = 2;
  }

  update(camera: CameraRig, shadowTexels: number, night: boolean): void {
    this.fog.color.copy(this.sky.copy(night ? PALETTE.night : PALETTE.day));
    const flat = camera.view !== "3d";
    this.fog.near = flat ? 1e9 : 1.3 * camera.distance + 5;
    this.fog.far = flat ? 2e9 : 0.8 * camera.horizon;
    this.sun.castShadow = shadowTexels > 0 && camera.view !== "side";
    // Faces that look at a side view meet the sun at a glance.
    this.sun.intensity = camera.view === "side" ? 1.5 * SUNLIGHT : SUNLIGHT;
    this.aim(camera, shadowTexels || 1);
  }

  /** The shadows' square changes by steps and moves by whole texels, or their edges would crawl. */
  private aim(camera: CameraRig, texels: number): void {
    const { shadow, target, position } = this.sun;
    const half = 1.25 ** Math.ceil(Math.log(0.85 * camera.distance + 2) / Math.log(1.25));
    const texel = (2 * half) / texels;
    target.position.copy(camera.target).applyMatrix4(INTO_SUN_FRAME).divideScalar(texel).round();
    target.position.multiplyScalar(texel).applyMatrix4(FROM_SUN_FRAME);
    position.copy(target.position).addScaledVector(TO_SUN, 2 * half);
    Object.assign(shadow.camera, { left: -half, right: half, bottom: -half, top: half, near: 0, far: 4 * half });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2 * texel;
    if (this.sun.castShadow && shadow.mapSize.x !== texels) {
      shadow.mapSize.setScalar(texels);
      shadow.dispose();
      shadow.map = null;
    }
  }
}
