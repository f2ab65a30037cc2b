// What the engine knows and the eye cannot see. Wireframes, triggers, islands and sleep belong to the body layer.
import { Color, Group, Vector3 } from "three";
import { PALETTE } from "../../model/palette.js";
import { quantity } from "../../ui/format.js";
import { Batches } from "../instancing/batches.js";
import { OVERLAY } from "../instancing/materials.js";
import type { Layer, Sight } from "../layer.js";
import { poseOf, regionOf } from "../layers/water.js";
import { Labels } from "./labels.js";
import { Lines } from "./lines.js";
import { Trails } from "./trails.js";

/** Metres. The engine also keeps contacts that are about to touch. */
const TOUCHING = 0.005;
const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]] as const;
const [a, b, span] = [new Vector3(), new Vector3(), new Vector3()];
const heat = new Color();

export class OverlayLayer implements Layer {
  readonly labels = new Labels();
  private readonly lines = new Lines();
  private readonly regions = new Batches(OVERLAY);
  readonly object = new Group().add(this.lines, this.regions);
  private readonly trails = new Trails();
  private drawnAt = -1;

  /** Loads and contacts change from tick to tick in a body that does not move. */
  isStale({ world, overlays, catalogue }: Sight): boolean {
    const live = overlays.has("joints") || overlays.has("contacts") || overlays.has("islands");
    return live && world.tick !== this.drawnAt && catalogue.items.some((item) => !item.asleep);
  }

  draw(sight: Sight): void {
    const sinks = [this.lines, this.labels, this.regions];
    for (const sink of sinks) sink.begin();
    if (sight.overlays.has("boxes")) this.drawBoxes(sight);
    if (sight.overlays.has("contacts")) this.drawContacts(sight);
    if (sight.overlays.has("joints")) this.drawJoints(sight);
    if (sight.overlays.has("portals")) this.drawPortals(sight);
    if (sight.overlays.has("fields")) this.drawFields(sight);
    this.trails.draw(sight, this.lines);
    for (const sink of sinks) sink.end();
    this.drawnAt = sight.world.tick;
  }

  private drawBoxes({ world }: Sight): void {
    const bounds = world.internals?.bounds() ?? [];
    for (let at = 0; at < bounds.length; at += 6) this.lines.box(a.fromArray(bounds, at), b.fromArray(bounds, at + 3), PALETTE.bounds);
  }

  private drawContacts({ world, camera }: Sight): void {
    for (const { point, normal, gap } of world.internals?.contacts() ?? []) {
      const pixel = camera.metresPerPixel(a.fromArray(point));
      const colour = gap < TOUCHING ? PALETTE.contact : PALETTE.nearContact;
      this.lines.cross(a, 4 * pixel, colour);
      this.lines.line(a, b.fromArray(normal).multiplyScalar(16 * pixel).add(a), colour);
    }
  }

  /** A load's arrow grows with its logarithm, and goes from green to red with its share of the largest. */
  private drawJoints({ world, catalogue, camera, night }: Sight): void {
    const loaded = world.joints().map((joint) => ({ joint, load: Math.hypot(...(joint.force ?? [])) }));
    loaded.sort((one, other) => other.load - one.load);
    const largest = loaded[0]?.load || 1;
    const ink = night ? PALETTE.day : PALETTE.ink;
    for (const { joint, load } of loaded) {
      const pixel = camera.metresPerPixel(b.fromArray(joint.anchorB));
      heat.setHSL(0.36 * (1 - load / largest), 1, 0.25);
      this.lines.line(a.fromArray(joint.anchorA), b, heat);
      this.lines.cross(b, 5 * pixel, heat);
      this.lines.line(a, catalogue.find(joint.bodyA)?.position ?? a, ink);
      this.lines.line(b, catalogue.find(joint.bodyB)?.position ?? b, ink);
      if (!joint.force) continue;
      this.lines.arrow(b, span.fromArray(joint.force).setLength(14 * pixel * Math.log10(1 + load)), heat);
      const torque = Math.hypot(...(joint.torque ?? []));
      this.labels.put(camera, b, () => quantity(load, "N") + (torque >= 1 ? `, ${quantity(torque, "N·m")}` : ""));
    }
  }

  private drawPortals({ world, catalogue }: Sight): void {
    for (const { host, position, across, along } of world.internals?.portals() ?? []) {
      const item = catalogue.find(host);
      if (!item) continue;
      const corners = CORNERS.map(([u, v]) =>
        new Vector3(...position)
          .addScaledVector(a.fromArray(across), u)
          .addScaledVector(b.fromArray(along), v)
          .applyQuaternion(item.rotation)
          .add(item.position),
      );
      corners.forEach((corner, i) => corners.slice(i + 1).forEach((other) => this.lines.line(corner, other, PALETTE.portal)));
    }
  }

  private drawFields({ world, camera }: Sight): void {
    for (const field of world.internals?.fields() ?? []) {
      const [pose, region] = [poseOf(field), regionOf(field)];
      const pixel = camera.metresPerPixel(pose.position);
      if (region) this.regions.put(pose, region, PALETTE.field);
      this.lines.cross(pose.position, 6 * pixel, PALETTE.field);
      if (field.velocity) this.lines.arrow(pose.position, span.fromArray(field.velocity).setLength(60 * pixel), PALETTE.field);
      this.labels.put(camera, pose.position, () => `${field.name}: ${field.type}`);
    }
  }
}
