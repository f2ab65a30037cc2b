// Jolt's soft bodies, with the constraints that Tactus gives the same mesh: edges, links against bending and tethers
// for cloth; edges and volumes for tetrahedra. Each of its iterations is a substep. Nothing is freed.
import loadJolt from "jolt-physics";
import { createWorld, type Jolt, MOVING, STATIC } from "./jolt.js";
import { FRICTION, GRAVITY, type Player, type Spawn, TICK, type Vector } from "./scene.js";

interface Deformable {
  op: "spawn_cloth" | "spawn_soft_body";
  position: Vector;
  points: Vector[];
  triangles?: Vector[];
  tetrahedra?: [number, number, number, number][];
  pinned?: number[];
}

/** Tactus's bend compliance of 1 m/N on points of 20 mg, for points of 1 kg. */
const BEND_COMPLIANCE = 2e-5;

function addTetrahedra(jolt: Jolt, mesh: loadJolt.SoftBodySharedSettings, tetrahedra: NonNullable<Deformable["tetrahedra"]>): void {
  const edges = new Set<string>();
  for (const corners of tetrahedra) {
    mesh.mVolumeConstraints.push_back(new jolt.SoftBodySharedSettingsVolume(...corners, 0));
    for (const a of corners)
      for (const b of corners.filter((corner) => corner > a && !edges.has(`${a} ${corner}`))) {
        edges.add(`${a} ${b}`);
        mesh.mEdgeConstraints.push_back(new jolt.SoftBodySharedSettingsEdge(a, b, 0));
      }
  }
  mesh.CalculateEdgeLengths();
  mesh.CalculateVolumeConstraintVolumes();
}

function meshOf(jolt: Jolt, { points, triangles, tetrahedra, pinned }: Deformable): loadJolt.SoftBodySharedSettings {
  const mesh = new jolt.SoftBodySharedSettings();
  const vertex = new jolt.SoftBodySharedSettingsVertex();
  points.forEach((point, index) => {
    vertex.mPosition = new jolt.Float3(...point);
    vertex.mInvMass = pinned?.includes(index) ? 0 : 1;
    mesh.mVertices.push_back(vertex);
  });
  if (tetrahedra) addTetrahedra(jolt, mesh, tetrahedra);
  if (triangles) {
    for (const corners of triangles) mesh.AddFace(new jolt.SoftBodySharedSettingsFace(...corners, 0));
    const attributes = Object.assign(new jolt.SoftBodySharedSettingsVertexAttributes(), {
      mBendCompliance: BEND_COMPLIANCE,
      mLRAType: jolt.SoftBodySharedSettings_ELRAType_GeodesicDistance,
    });
    // With any tolerance, Jolt takes two triangles for a square and adds its other diagonal as rigid. The cloth then shakes.
    mesh.CreateConstraints(attributes, 1, jolt.SoftBodySharedSettings_EBendType_Distance, 0);
  }
  mesh.Optimize();
  return mesh;
}

export async function openJoltSoft(text: string, iterations: number): Promise<Player> {
  const jolt = await loadJolt();
  const world = createWorld(jolt);
  const bodies = world.GetPhysicsSystem().GetBodyInterface();
  world.GetPhysicsSystem().SetGravity(new jolt.Vec3(0, -GRAVITY, 0));
  const soft: loadJolt.Body[] = [];
  for (const command of (JSON.parse(text) as { commands: (Spawn | Deformable)[] }).commands) {
    const pose = [new jolt.RVec3(...command.position), new jolt.Quat(0, 0, 0, 1)] as const;
    if (command.op !== "spawn") {
      const settings = new jolt.SoftBodyCreationSettings(meshOf(jolt, command), ...pose, MOVING);
      const body = bodies.CreateSoftBody(Object.assign(settings, { mNumIterations: iterations, mFriction: FRICTION, mAllowSleeping: false }));
      bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
      soft.push(body);
    } else if (command.shapes[0].type === "box") {
      const floor = new jolt.BoxShape(new jolt.Vec3(...command.shapes[0].half_extents));
      bodies.CreateAndAddBody(new jolt.BodyCreationSettings(floor, ...pose, jolt.EMotionType_Static, STATIC), jolt.EActivation_DontActivate);
    }
  }
  return {
    prepare: () => undefined,
    step: () => world.Step(TICK, 1),
    heights: () => [],
    points: () =>
      soft.slice(0, 1).flatMap((body) => {
        const vertices = jolt.castObject(body.GetMotionProperties(), jolt.SoftBodyMotionProperties).GetVertices();
        const places = Array.from({ length: vertices.size() }, (_, index) => vertices.at(index).mPosition);
        return places.map((place): Vector => [place.GetX(), place.GetY(), place.GetZ()]);
      }),
  };
}
