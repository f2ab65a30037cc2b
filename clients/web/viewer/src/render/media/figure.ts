import type { Medium } from "@tactus/client";
import type { Color, Material, Object3D } from "three";
import type { Sight } from "../layer.js";

/** The drawing of one medium. */
export interface Figure {
  readonly object: Object3D;
  /** Called when the medium has changed. */
  take(medium: Medium): void;
  /** Called before each picture, after that. */
  dress(colour: Color, sight: Sight): void;
  dispose(): void;
}

export interface Patch {
  uniforms?: Record<string, { value: unknown }>;
  /** GLSL to go before each shader, under `head`, and in place of three.js's chunks, under their names. */
  vertex?: Record<string, string>;
  fragment?: Record<string, string>;
}

function splice(source: string, { head = "", ...chunks }: Record<string, string> = {}): string {
  return Object.entries(chunks).reduce((text, [name, glsl]) => text.replace(`#include <${name}>`, glsl), `${head}\n${source}`);
}

export function patched<Kind extends Material>(material: Kind, { uniforms, vertex, fragment }: Patch): Kind {
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = splice(shader.vertexShader, vertex);
    shader.fragmentShader = splice(shader.fragmentShader, fragment);
  };
  const key = JSON.stringify([vertex, fragment]);
  material.customProgramCacheKey = () => key;
  return material;
}
