// A ball that swells and fades where the user pushed or set off a blast.
import { Mesh, MeshBasicMaterial, type Vector3 } from "three";
import { SPHERE } from "../../model/forms.js";
import { PALETTE } from "../../model/palette.js";
import type { Layer, Sight } from "../layer.js";

const MILLISECONDS = 350;

export class FlashLayer implements Layer {
  readonly object = new Mesh(SPHERE.surface, new MeshBasicMaterial({ color: PALETTE.accent, transparent: true, depthWrite: false }));
  private began = -Infinity;
  private radius = 0;

  flash(at: Vector3, radius: number): void {
    this.object.position.copy(at);
    this.object.visible = true;
    this.radius = radius;
    this.began = performance.now();
  }

  isStale(): boolean {
    return this.object.visible;
  }

  draw({ now }: Sight): void {
    const left = Math.min(1, 1 - (now - this.began) / MILLISECONDS);
    this.object.visible = left > 0;
    if (left <= 0) return;
    this.object.scale.setScalar(this.radius * (1.05 - left ** 3));
    this.object.material.opacity = 0.45 * left;
  }
}
