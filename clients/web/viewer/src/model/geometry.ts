// Turns a world's hulls, meshes and height fields into forms.
import type { Geometry, HeightFieldGeometry, MeshGeometry, Vector } from "@tactus/client";
import { BufferGeometry, EdgesGeometry, Float32BufferAttribute, Vector3, WireframeGeometry } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { type Form, PATTERN } from "./forms.js";

const LEFT_OUT = 255;

/** Flat triangles, each with the index of its material. */
class Facets {
  private readonly corners: number[] = [];
  private readonly materials: number[] = [];

  add(a: Vector, b: Vector, c: Vector, material = 0): void {
    if (material === LEFT_OUT) return;
    this.corners.push(...a, ...b, ...c);
    this.materials.push(material, material, material);
  }

  finish(): BufferGeometry {
    const surface = new BufferGeometry();
    surface.setAttribute("position", new Float32BufferAttribute(this.corners, 3));
    surface.setAttribute("materialIndex", new Float32BufferAttribute(this.materials, 1));
    surface.computeVertexNormals();
    return surface;
  }
}

/** Both sides are drawn, since a mesh need not be closed. */
function meshSurface({ vertices, triangles, triangle_materials }: MeshGeometry): BufferGeometry {
  const facets = new Facets();
  triangles.forEach((triangle, index) => {
    const [a, b, c] = triangle.map((corner) => vertices[corner]);
    if (!a || !b || !c) return;
    facets.add(a, b, c, triangle_materials?.[index]);
    facets.add(a, c, b, triangle_materials?.[index]);
  });
  return facets.finish();
}

function terrainSurface({ heights, spacing, holes = [], cell_materials }: HeightFieldGeometry): BufferGeometry {
  const facets = new Facets();
  const columns = heights[0]?.length ?? 0;
  const open = new Set(holes.map(([row, column]) => row * columns + column));
  const at = (row: number, column: number): Vector => [column * spacing[0], heights[row]?.[column] ?? 0, row * spacing[1]];
  for (let row = 0; row + 1 < heights.length; row++) {
    for (let column = 0; column + 1 < columns; column++) {
      if (open.has(row * columns + column)) continue;
      const material = cell_materials?.[row]?.[column];
      facets.add(at(row, column), at(row + 1, column), at(row, column + 1), material);
      facets.add(at(row, column + 1), at(row + 1, column), at(row + 1, column + 1), material);
    }
  }
  return facets.finish();
}

function surfaceOf(geometry: Geometry): BufferGeometry {
  if (geometry.type === "hull") return new ConvexGeometry(geometry.points.map((point) => new Vector3(...point)));
  return geometry.type === "mesh" ? meshSurface(geometry) : terrainSurface(geometry);
}

export function formOf(geometry: Geometry): Form {
  const surface = surfaceOf(geometry);
  const corners = surface.getAttribute("position");
  const corner = new Vector3();
  let reach = 0;
  for (let i = 0; i < corners.count; i++) reach = Math.max(reach, corner.fromBufferAttribute(corners, i).length());
  return {
    surface,
    outline: () => (geometry.type === "hull" ? new EdgesGeometry(surface) : new WireframeGeometry(surface)),
    pattern: geometry.type === "height_field" ? PATTERN.contours : PATTERN.plain,
    reach,
  };
}
