// Mouse, pen and fingers. A press on a body that can move, or on a rope, cloth or soft body, is a grab; all else is the camera's, or a tap.
import type { Playable } from "@tactus/client";
import { Plane, type Ray, Vector3 } from "three";
import { canBeHeld, type MediumPick, pickMedium } from "../model/picking-media.js";
import { pick, type Pick, pickLoosely } from "../model/picking.js";
import type { Viewer } from "../viewer.js";
import { Grab, type Hold, Pinch } from "./grab.js";
import { useTool } from "./tools.js";

interface Press {
  x: number;
  y: number;
  /** Whether it has gone too far to be a tap, or has had company. */
  dragged: boolean;
  ray: Ray;
  hit: Pick | undefined;
  inFront: MediumPick | undefined;
  /** Only for a press that holds something, which then moves in this plane. */
  plane?: Plane;
  grab?: Hold;
}

/** Pixels. */
const TAP_SLOP = 6;
const MISS_SLOP = { mouse: 6, touch: 20 };

export function listenToPointers(viewer: Viewer): void {
  const { canvas, camera } = viewer.stage;
  const presses = new Map<number, Press>();

  function rayOf({ clientX, clientY }: PointerEvent): Ray {
    const { left, top } = canvas.getBoundingClientRect();
    return camera.rayThrough(clientX - left, clientY - top);
  }

  /** Where the floor is nearer than the plane, what is held slides along it towards the eye. */
  function draggedTo(ray: Ray, plane: Plane, reach: number): Vector3 | null {
    const point = ray.intersectPlane(plane, new Vector3());
    if (!point || camera.view !== "3d" || !viewer.catalogue) return point;
    const floor = pick(viewer.catalogue, ray, (other) => other.type === "static" && other.parts[0]?.finish === "plane");
    const lifted = floor && new Plane(new Vector3(0, 1, 0), -(floor.point.y + Math.min(0.5 * reach, 0.5)));
    const onFloor = lifted && ray.intersectPlane(lifted, new Vector3());
    return onFloor && onFloor.distanceTo(ray.origin) < point.distanceTo(ray.origin) ? onFloor : point;
  }

  function press(event: PointerEvent): void {
    if (event.target !== canvas || event.button !== 0 || !viewer.catalogue) return;
    const ray = rayOf(event);
    const slop = event.pointerType === "touch" ? MISS_SLOP.touch : MISS_SLOP.mouse;
    const aimsAtBody = viewer.tool === "grab" || viewer.tool === "push";
    const slack = (at: Vector3) => slop * camera.metresPerPixel(at);
    const hit = aimsAtBody ? pickLoosely(viewer.catalogue, ray, slack) : pick(viewer.catalogue, ray);
    const inFront = pickMedium(viewer.catalogue.media.filter((medium) => viewer.tool !== "grab" || canBeHeld(medium)), ray, hit?.distance, slack);
    const pinching = [...presses.values()].some((other) => !other.plane);
    for (const other of presses.values()) other.dragged = true;
    const made: Press = { x: event.clientX, y: event.clientY, dragged: presses.size > 0, ray, hit, inFront };
    presses.set(event.pointerId, made);
    const held = inFront ?? (hit?.item.type === "dynamic" ? hit : undefined);
    if (pinching || viewer.tool !== "grab" || !held || !viewer.playable) return;

    // The camera's controls never hear of it.
    event.stopPropagation();
    canvas.setPointerCapture(event.pointerId);
    made.plane = new Plane().setFromNormalAndCoplanarPoint(camera.current.getWorldDirection(new Vector3()), held.point);
    // A point of the body, so that the grab takes the same spot if the body moves before the drag begins.
    if ("item" in held) held.point.sub(held.item.position).applyQuaternion(held.item.rotation.clone().invert());
  }

  function takeHold(world: Playable, held: Pick | MediumPick): Hold {
    canvas.classList.add("holding");
    if ("medium" in held) return new Pinch(world, held);
    held.point.applyQuaternion(held.item.rotation).add(held.item.position);
    // A camera that followed the body would carry the hand along, without end.
    if (viewer.followed === held.item.id) viewer.followed = undefined;
    return new Grab(world, held);
  }

  function move(event: PointerEvent): void {
    const held = presses.get(event.pointerId);
    if (!held) return;
    held.dragged ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > TAP_SLOP;
    const { plane, dragged } = held;
    const hit = held.inFront ?? held.hit;
    if (!plane || !hit || !dragged || !viewer.playable) return;
    held.grab ??= takeHold(viewer.playable, hit);
    const point = draggedTo(rayOf(event), plane, "item" in hit ? hit.item.reach : 4 * hit.medium.radius);
    if (point) held.grab.moveTo(point);
  }

  function lift(id: number, cancelled: boolean): void {
    const held = presses.get(id);
    if (!held) return;
    presses.delete(id);
    held.grab?.release();
    canvas.classList.remove("holding");
    if (!held.dragged && !cancelled) useTool(viewer, held.ray, held.hit, held.inFront);
  }

  const dropAll = () => [...presses.keys()].forEach((id) => lift(id, true));
  addEventListener("pointerdown", press, { capture: true });
  addEventListener("pointermove", move);
  addEventListener("pointerup", ({ pointerId }) => lift(pointerId, false));
  addEventListener("pointercancel", ({ pointerId }) => lift(pointerId, true));
  document.addEventListener("visibilitychange", dropAll);
  viewer.on("leaving", dropAll);
}
