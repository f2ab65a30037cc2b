// three.js materials, taught to place each instance by a position, a quaternion, a scale and a stretch.
import {
  DoubleSide,
  LineBasicMaterial,
  type Material,
  MeshDepthMaterial,
  MeshPhongMaterial,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { PATTERN } from "../../model/forms.js";

const VARYINGS = /* glsl */ `
varying vec3 vLocal;
flat varying vec4 vSize;
flat varying vec4 vPaint;
`;

const ATTRIBUTES = /* glsl */ `
attribute vec4 place; // position, stretch
attribute vec4 turn;
attribute vec4 size;  // scale, pattern
attribute vec4 paint; // colour, glow
attribute float materialIndex;
vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
`;

const PLACE = /* glsl */ `
vLocal = position * size.xyz;
vLocal.y += sign(position.y) * place.w;
vSize = size;
vPaint = paint;
if (materialIndex > 0.5) vPaint.rgb = mix(paint.rgb, 0.65 + 0.3 * cos(materialIndex * 2.4 + vec3(0.4, -1.1, -2.2)), 0.8);
vec3 transformed = turned(vLocal) + place.xyz;
`;

const SURFACE = /* glsl */ `
vec3 colour = vPaint.rgb;
vec3 pale = mix(colour, vec3(1.0), 0.72);
float pixel = length(fwidth(vLocal)) * 0.5 + 1e-6;
float bevel = min(0.035, 0.16 * min(vSize.x, min(vSize.y, vSize.z)));
int pattern = int(vSize.w + 0.5);
#define WITHIN(distance, width) clamp(((width) - (distance)) / pixel + 0.5, 0.0, min(1.0, 2.0 * (width) / pixel))
if (pattern == ${PATTERN.edges}) {
  vec3 inset = vSize.xyz - abs(vLocal);
  float toEdge = max(min(inset.x, inset.y), min(max(inset.x, inset.y), inset.z));
  colour = mix(colour, pale, 0.3 * WITHIN(toEdge, bevel));
  colour *= 1.0 - 0.4 * WITHIN(toEdge, 0.25 * bevel);
} else if (pattern == ${PATTERN.band}) {
  colour = mix(colour, pale, WITHIN(abs(dot(vLocal, vec3(0.6, 0.64, 0.48))), 0.14 * vSize.x));
} else if (pattern == ${PATTERN.rims} || pattern == ${PATTERN.wheel}) {
  float out_ = length(vLocal.xz);
  float onEnd = step(vSize.y * 0.999, abs(vLocal.y));
  float spoke = onEnd * WITHIN(abs(vLocal.x), 0.09 * vSize.x);
  if (pattern == ${PATTERN.wheel}) colour = mix(colour, pale, onEnd * WITHIN(out_, 0.58 * vSize.x) * (1.0 - spoke));
  else colour = mix(colour, pale, 0.3 * max(spoke, WITHIN(max(vSize.x - out_, vSize.y - abs(vLocal.y)), bevel)));
} else if (pattern == ${PATTERN.contours}) {
  float level = vLocal.y * 4.0 + 0.5, rise = fwidth(level);
  colour *= 1.0 - 0.14 * (1.0 - smoothstep(0.0, rise + 1e-5, abs(fract(level + 0.5) - 0.5))) * max(0.0, 1.0 - 3.0 * rise);
}
diffuseColor.rgb = mix(colour, vec3(1.0), 0.22 * vPaint.a);
`;

const PLAIN = "diffuseColor.rgb = vPaint.rgb;";

function instanced<Kind extends Material>(material: Kind, colouring: string): Kind {
  material.onBeforeCompile = (shader: WebGLProgramParametersWithUniforms) => {
    shader.vertexShader = (VARYINGS + ATTRIBUTES + shader.vertexShader)
      .replace("#include <beginnormal_vertex>", "vec3 objectNormal = turned(normal);")
      .replace("#include <begin_vertex>", PLACE);
    shader.fragmentShader = (VARYINGS + shader.fragmentShader).replace("#include <color_fragment>", colouring);
  };
  material.customProgramCacheKey = () => colouring;
  return material;
}

export const SOLID = instanced(new MeshPhongMaterial({ specular: 0x222222, shininess: 36, shadowSide: DoubleSide }), SURFACE);
export const GLASS = instanced(new MeshPhongMaterial({ transparent: true, opacity: 0.16, depthWrite: false }), SURFACE);
export const WATER = instanced(new MeshPhongMaterial({ transparent: true, opacity: 0.6, depthWrite: false }), PLAIN);
export const SHADOW = instanced(new MeshDepthMaterial(), "");

export const OUTLINE = instanced(new LineBasicMaterial({ transparent: true, opacity: 0.6 }), PLAIN);
/** Shows through whatever is in front of it. */
export const OVERLAY = instanced(new LineBasicMaterial({ transparent: true, opacity: 0.75, depthTest: false, fog: false }), PLAIN);
