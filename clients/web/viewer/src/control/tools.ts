// What a click, a tap or a controller's trigger does along a ray.
import { Plane, type Ray, Vector3 } from "three";
import { boxOf, canBeHeld, type MediumPick } from "../model/picking-media.js";
import type { Pick } from "../model/picking.js";
import type { Viewer } from "../viewer.js";
import { CLEARANCE, spawnCommand } from "./props.js";

/** m/s, whatever the mass. */
const [PUSH_SPEED, BLAST_SPEED] = [7, 13];
/** Metres. */
const BLAST_RADIUS = 5;
/** A medium is pushed over this share of its box's diagonal, and more gently than a body, since it is stirred. */
const [STIR_SHARE, STIR_SPEED] = [0.15, 5];

/** A flat view has no depth to point at, so there it is that of the bodies. */
function aimedPoint({ stage: { camera }, source, catalogue }: Viewer, ray: Ray, hit: Pick | undefined): Vector3 {
  const plane = source?.world.internals?.settings().plane ?? "none";
  const depth = catalogue?.items.find((item) => item.type === "dynamic")?.position;
  const facing = camera.current.getWorldDirection(new Vector3());
  const inAir = ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(facing, camera.target), new Vector3());
  const point = (camera.view === "side" ? undefined : hit?.point.clone()) ?? inAir ?? ray.at(camera.distance, new Vector3());
  if (plane === "xy") point.z = depth?.z ?? 0;
  if (plane === "xz") point.y = depth?.y ?? point.y;
  return point;
}

function spawn(viewer: Viewer, ray: Ray, hit: Pick | undefined): void {
  const { playable: world, prop } = viewer;
  if (!world) return;
  const point = aimedPoint(viewer, ray, hit);
  const plane = world.internals?.settings().plane ?? "none";
  if (hit && viewer.stage.camera.view !== "side" && plane !== "xz") {
    if (plane === "none") point.addScaledVector(ray.direction, -CLEARANCE[prop]);
    point.y += CLEARANCE[prop];
  }
  const id = world.nextId;
  void world.send(spawnCommand(prop, point.toArray(), id)).then(({ status }) => {
    if (status !== "ok" || viewer.playable !== world || (prop !== "character" && prop !== "car")) return;
    viewer.select(id);
    viewer.driving = prop === "car" ? "vehicle" : "character";
  });
}

/** Away from the eye and a little up. Along a flat view that would show nothing, so there it is through the centre. */
function push({ playable, stage }: Viewer, ray: Ray, { item, point }: Pick): void {
  const direction = stage.camera.view === "3d" ? ray.direction.clone() : item.position.clone().sub(point).projectOnPlane(ray.direction);
  if (stage.camera.view === "3d") direction.y = Math.max(direction.y, 0) + 0.3;
  if (direction.lengthSq() < 1e-6) direction.set(0, 1, 0);
  const impulse = direction.setLength(PUSH_SPEED).toArray();
  void playable?.send({ op: "apply_impulse", body: item.id, impulse, point: stage.camera.view === "3d" ? point.toArray() : undefined, per_mass: true });
  stage.flashes.flash(point, 24 * stage.camera.metresPerPixel(point));
}

/** Water is pressed down. A flat medium has no depth to be pushed into, so it is splashed up. */
function stir({ playable, stage }: Viewer, ray: Ray, { medium, point }: MediumPick): void {
  const size = boxOf(medium).getSize(new Vector3());
  const isFlat = stage.camera.view === "side" || medium.cells[2] === 1;
  const direction = medium.type === "waves" ? new Vector3(0, -1, 0) : isFlat ? new Vector3(0, 1, 0) : ray.direction.clone().setY(Math.max(ray.direction.y, 0) + 0.3);
  const radius = Math.min(Math.max(STIR_SHARE * size.length(), 0.3), BLAST_RADIUS / 3);
  void playable?.send({ op: "push_medium", medium: medium.id, position: point.toArray(), radius, velocity: direction.setLength(STIR_SPEED).toArray() });
  stage.flashes.flash(point, 24 * stage.camera.metresPerPixel(point));
}

function explode(viewer: Viewer, ray: Ray, hit: Pick | MediumPick | undefined): void {
  const point = hit && "medium" in hit ? hit.point : aimedPoint(viewer, ray, hit);
  void viewer.playable?.send({ op: "explode", position: point.toArray(), radius: BLAST_RADIUS, speed: BLAST_SPEED });
  viewer.stage.flashes.flash(point, BLAST_RADIUS / 2);
}

/** With the grab tool, and in a replay, a click only selects. `inFront` is a medium that the ray meets first. */
export function useTool(viewer: Viewer, ray: Ray, hit: Pick | undefined, inFront?: MediumPick): void {
  const tool = viewer.playable ? viewer.tool : "grab";
  if (tool === "spawn") spawn(viewer, ray, hit);
  else if (tool === "explode") explode(viewer, ray, inFront ?? hit);
  else if (tool === "push" && hit?.item.type === "dynamic" && !(inFront && canBeHeld(inFront.medium))) push(viewer, ray, hit);
  else if (tool === "push" && inFront) stir(viewer, ray, inFront);
  else if (tool === "grab") viewer.select(hit?.item.parts.some((part) => part.finish !== "plane") ? hit.item.id : undefined);
}
