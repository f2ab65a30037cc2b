// A half-space, drawn as a block that goes with the camera and ends beyond the fog.
import { BoxGeometry, Mesh, MeshLambertMaterial, type MeshLambertMaterialParameters, Quaternion, Vector3 } from "three";
import type { CameraRig } from "../camera.js";

const BLOCK = new BoxGeometry(2, 1, 2).translate(0, -0.5, 0);
const inverse = new Quaternion();
const middle = new Vector3();

export class Slab extends Mesh<BoxGeometry, MeshLambertMaterial> {
  /** The middle of the top in the plane's own x and z, and the half width. */
  private readonly patch = { value: new Vector3() };

  /** `surface` is GLSL that changes `diffuseColor`, given `vSpot`: metres in the plane's frame. */
  constructor(look: MeshLambertMaterialParameters, surface: string) {
    super(BLOCK, new MeshLambertMaterial(look));
    this.receiveShadow = true;
    this.material.customProgramCacheKey = () => surface;
    this.material.onBeforeCompile = (shader) => {
      shader.uniforms["shift"] = this.patch;
      shader.vertexShader = `uniform vec3 shift; varying vec3 vSpot;\n${shader.vertexShader}`.replace(
        "#include <begin_vertex>",
        "#include <begin_vertex>\nvSpot = position * shift.z + vec3(shift.x, 0.0, shift.y);",
      );
      shader.fragmentShader = `varying vec3 vSpot;\n${shader.fragmentShader}`.replace("#include <color_fragment>", surface);
    };
  }

  place(origin: Vector3, rotation: Quaternion, camera: CameraRig): void {
    middle.copy(camera.target).sub(origin).applyQuaternion(inverse.copy(rotation).invert()).setY(0);
    this.patch.value.set(middle.x, middle.z, camera.horizon);
    this.position.copy(middle).applyQuaternion(rotation).add(origin);
    this.quaternion.copy(rotation);
    this.scale.setScalar(camera.horizon);
  }
}
