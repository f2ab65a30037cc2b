// Rays against media, where they are drawn.
import type { Medium } from "@tactus/client";
import { Box3, type Ray, Vector3 } from "three";

export interface MediumPick {
  medium: Medium;
  point: Vector3;
  distance: number;
}

type Slack = (at: Vector3) => number;

const [a, b, c, met] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

export const boxOf = ({ low, high }: Medium): Box3 => new Box3(new Vector3(...low), new Vector3(...high));
export const canBeHeld = ({ type }: Medium): boolean => type === "rope" || type === "cloth" || type === "soft_body";

/** Each of these tells `meet` of every place where the ray touches the medium. */
function meetFaces({ points, faces, corners, radius }: Medium, ray: Ray, slack: Slack, meet: (at: Vector3) => void): void {
  const corner = (into: Vector3, i: number) => into.fromArray(points, 3 * (faces[i] as number));
  for (let i = 0; i < faces.length; i += corners) {
    const [from, to] = [corner(a, i), corner(b, i + 1)];
    if (corners === 3 ? ray.intersectTriangle(from, to, corner(c, i + 2), false, met) : ray.distanceSqToSegment(from, to, undefined, met) <= (radius + slack(met)) ** 2) meet(met);
  }
}

function meetPoints({ points, radius }: Medium, ray: Ray, slack: Slack, meet: (at: Vector3) => void): void {
  for (let i = 0; i < points.length; i += 3) if (ray.distanceToPoint(a.fromArray(points, i)) <= 2 * radius + slack(a)) meet(a);
}

/** Water is met at its surface, and smoke where it is thick enough to be seen. */
function meetCells({ type, low, cells: [nx, ny, nz], spacing, values }: Medium, box: Box3, ray: Ray, meet: (at: Vector3) => void): void {
  const at = box.containsPoint(ray.origin) ? met.copy(ray.origin) : ray.intersectBox(box, met);
  const cell = (along: number, count: number) => Math.min(Math.max(Math.floor(along / spacing), 0), count - 1);
  for (box.expandByScalar(spacing / 4); at && spacing > 0 && box.containsPoint(at); at.addScaledVector(ray.direction, spacing / 2)) {
    const [x, y, z] = [at.x - low[0], at.y - low[1], at.z - low[2]];
    const value = values[cell(x, nx) + nx * (cell(y, ny) + ny * cell(z, nz))] ?? 0;
    if (type === "waves" ? y > value : value <= 0.05) continue;
    meet(at);
    return;
  }
}

/** The first medium that the ray meets within `reach` metres, or passes within `slack(there)` metres of. */
export function pickMedium(media: readonly Medium[], ray: Ray, reach = Infinity, slack: Slack = () => 0): MediumPick | undefined {
  let best: MediumPick | undefined;
  for (const medium of media) {
    const meet = (at: Vector3) => {
      const distance = at.distanceTo(ray.origin);
      if (distance < (best?.distance ?? reach)) best = { medium, point: at.clone(), distance };
    };
    if (medium.faces.length > 0) meetFaces(medium, ray, slack, meet);
    else if (medium.values.length > 0) meetCells(medium, boxOf(medium), ray, meet);
    else meetPoints(medium, ray, slack, meet);
  }
  return best;
}
