// A shape as it is drawn and picked.
import type { Body, Shape } from "@tactus/client";
import { Quaternion, Vector3 } from "three";
import { BOX, CAPSULE, CYLINDER, type Form, SPHERE } from "./forms.js";

/** `glass` can be seen and picked through, and `hidden` shows only as a wireframe. */
export type Finish = "solid" | "glass" | "trigger" | "plane" | "hidden";

export interface Part {
  form: Form;
  finish: Finish;
  /** In the body's frame. */
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
  /** Metres by which the form's upper and lower halves each move outwards, after scaling. */
  stretch: number;
}

/** Metres. Static boxes that are taller would hide all that they fence in. */
const TALLEST_SOLID_WALL = 12;

export function makePart(form: Form, scale = new Vector3(1, 1, 1), stretch = 0): Part {
  return { form, finish: "solid", position: new Vector3(), rotation: new Quaternion(), scale, stretch };
}

export function reachOf({ form, position, scale, stretch }: Part): number {
  const own = form === BOX ? scale.length() : form.reach * Math.max(scale.x, scale.y, scale.z) + stretch;
  return position.length() + own;
}

function sized(shape: Shape, formNamed: (name: string) => Form | undefined): Part | undefined {
  switch (shape.type) {
    case "box":
      return makePart(BOX, new Vector3(...shape.half_extents));
    case "sphere":
      return makePart(SPHERE, new Vector3().setScalar(shape.radius));
    case "capsule":
      return makePart(CAPSULE, new Vector3().setScalar(shape.radius), shape.half_height - shape.radius);
    case "cylinder":
      return makePart(CYLINDER, new Vector3(shape.radius, shape.half_height, shape.radius));
    case "plane":
      return makePart(BOX, new Vector3());
    case "geometry": {
      const form = formNamed(shape.geometry);
      return form && makePart(form);
    }
    case "hull":
    case "mesh":
    case "height_field":
      return undefined;
    default:
      // A shape of a later server is not drawn, but one that this build knows must be.
      shape satisfies never;
      return undefined;
  }
}

function finishOf(shape: Shape, body: Body, hasModel: boolean): Finish {
  if (shape.trigger) return shape.type === "plane" ? "hidden" : "trigger";
  if (shape.type === "plane") return "plane";
  if (shape.use === "simulation" && hasModel) return "hidden";
  const invisible = shape.profile === "invisible_wall" || shape.ignore?.includes("visibility");
  const towering = shape.type === "box" && 2 * shape.half_extents[1] > TALLEST_SOLID_WALL;
  return body.type === "static" && (invisible || towering) ? "glass" : "solid";
}

export function partsOf(body: Body, shapes: Shape[], formNamed: (name: string) => Form | undefined): Part[] {
  const hasModel = shapes.some((shape) => shape.use === "queries");
  return shapes.flatMap((shape) => {
    const part = sized(shape, formNamed);
    if (!part) return [];
    part.finish = finishOf(shape, body, hasModel);
    if (shape.position) part.position.fromArray(shape.position);
    if (shape.rotation) part.rotation.fromArray([...shape.rotation]).normalize();
    return [part];
  });
}
