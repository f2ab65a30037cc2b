// The triangles and outlines of shapes. All shapes of one form are drawn in one call, whatever their sizes.
import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  EdgesGeometry,
  SphereGeometry,
  Vector3,
} from "three";

/** What the shader paints on a surface, to show edges and turning. */
export const PATTERN = { plain: 0, edges: 1, band: 2, rims: 3, wheel: 4, contours: 5 } as const;

export interface Form {
  surface: BufferGeometry;
  /** With fewer triangles, for a crowd. */
  coarse?: BufferGeometry;
  /** Pairs of points. */
  outline(): BufferGeometry;
  pattern: number;
  /** Of a ball about its origin that holds it. */
  reach: number;
}

const ARC_STEPS = 32;

function circle(place: (cosine: number, sine: number) => Vector3): Vector3[] {
  const at = (step: number) => {
    // Half a step keeps every point off the axes, where a capsule's halves part.
    const angle = (2 * Math.PI * (step + 0.5)) / ARC_STEPS;
    return place(Math.cos(angle), Math.sin(angle));
  };
  return Array.from({ length: ARC_STEPS }, (_, step) => [at(step), at(step + 1)]).flat();
}

const ring = (y: number) => circle((x, z) => new Vector3(x, y, z));
const meridians = (gap: number) => [
  ...circle((x, y) => new Vector3(x, y + gap * Math.sign(y), 0)),
  ...circle((z, y) => new Vector3(0, y + gap * Math.sign(y), z)),
];
const staves = () =>
  [[1, 0], [-1, 0], [0, 1], [0, -1]].flatMap(([x, z]) => [new Vector3(x, -1, z), new Vector3(x, 1, z)]);
const lines = (points: Vector3[]) => new BufferGeometry().setFromPoints(points);

export const BOX: Form = {
  surface: new BoxGeometry(2, 2, 2),
  outline: () => new EdgesGeometry(BOX.surface),
  pattern: PATTERN.edges,
  reach: Math.sqrt(3),
};

export const SPHERE: Form = {
  surface: new SphereGeometry(1, 32, 20),
  coarse: new SphereGeometry(1, 10, 7),
  outline: () => lines([...ring(0), ...meridians(0)]),
  pattern: PATTERN.band,
  reach: 1,
};

/** Its radius and half height are 1. A part's `stretch` moves the halves apart, so its ends stay round. */
export const CAPSULE: Form = {
  surface: new CapsuleGeometry(1, 2, 8, 24),
  coarse: new CapsuleGeometry(1, 2, 3, 8),
  outline: () => lines([...ring(-1), ...ring(1), ...meridians(1)]),
  pattern: PATTERN.plain,
  reach: 2,
};

export const CYLINDER: Form = {
  surface: new CylinderGeometry(1, 1, 2, 36),
  coarse: new CylinderGeometry(1, 1, 2, 12),
  outline: () => lines([...ring(-1), ...ring(1), ...staves()]),
  pattern: PATTERN.rims,
  reach: Math.SQRT2,
};

export const WHEEL: Form = { ...CYLINDER, pattern: PATTERN.wheel };
