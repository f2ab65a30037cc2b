// Rapier at its defaults, which take four substeps as Tactus does.
import type Rapier from "@dimforge/rapier3d-deterministic-compat";
import { DENSITY, FRICTION, GRAVITY, type Peer, type Shape, TICK, type Vector } from "./scene.js";

const vector = ([x, y, z]: Vector) => ({ x, y, z });

function describe({ ColliderDesc, HeightFieldFlags }: typeof Rapier, shape: Shape): Rapier.ColliderDesc {
  if (shape.type === "sphere") return ColliderDesc.ball(shape.radius);
  if (shape.type === "capsule") return ColliderDesc.capsule(shape.half_height, shape.radius);
  if (shape.type === "box") return ColliderDesc.cuboid(...shape.half_extents);
  if (shape.type === "hull") {
    const hull = ColliderDesc.convexHull(new Float32Array(shape.points.flat()));
    if (!hull) throw new Error("Rapier refused a hull");
    return hull;
  }
  // Its field is centred, counted in cells, and stored column by column.
  const [firstRow = []] = shape.heights;
  const heights = new Float32Array(firstRow.flatMap((_, column) => shape.heights.map((row) => row[column] ?? 0)));
  const rows = shape.heights.length - 1;
  const columns = firstRow.length - 1;
  const size = vector([columns * shape.spacing[0], 1, rows * shape.spacing[1]]);
  return ColliderDesc.heightfield(rows, columns, heights, size, HeightFieldFlags.FIX_INTERNAL_EDGES).setTranslation(size.x / 2, 0, size.z / 2);
}

export async function openRapier(build: "deterministic" | "simd"): Promise<Peer<Rapier.RigidBody>> {
  const { default: rapier } = (await import(`@dimforge/rapier3d-${build}-compat`)) as { default: typeof Rapier };
  await rapier.init();
  const world = new rapier.World(vector([0, -GRAVITY, 0]));
  world.timestep = TICK;
  const offsetIn = (body: Rapier.RigidBody, [x, y, z]: Vector) => {
    const origin = body.translation();
    return vector([x - origin.x, y - origin.y, z - origin.z]);
  };
  return {
    spawn({ type, position, rotation: [x, y, z, w] = [0, 0, 0, 1], mass, shapes: [shape] }, maySleep) {
      const kind = type === "static" ? rapier.RigidBodyDesc.fixed() : rapier.RigidBodyDesc.dynamic();
      const body = world.createRigidBody(kind.setTranslation(...position).setRotation({ x, y, z, w }).setCanSleep(maySleep));
      const collider = describe(rapier, shape).setFriction(FRICTION);
      world.createCollider(mass ? collider.setMass(mass) : collider.setDensity(DENSITY), body);
      return body;
    },
    join: (a, b, anchor) => world.createImpulseJoint(rapier.JointData.spherical(offsetIn(a, anchor), offsetIn(b, anchor)), a, b, true).setContactsEnabled(false),
    push: (body, [x, y, z]) => body.applyImpulse(vector([x * TICK, y * TICK, z * TICK]), true),
    setVelocity(body, velocity, spin) {
      body.setLinvel(vector(velocity), true);
      body.setAngvel(vector(spin), true);
    },
    step: () => world.step(),
    heightOf: (body) => body.translation().y,
  };
}
