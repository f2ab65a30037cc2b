// Jolt at its defaults: one step of ten velocity iterations and two position iterations. Only its damping is
// taken away. Nothing is freed, since the process plays one scene.
import loadJolt from "jolt-physics";
import { DENSITY, FRICTION, GRAVITY, type Peer, type Shape, TICK, type Vector } from "./scene.js";

export type Jolt = Awaited<ReturnType<typeof loadJolt>>;

export const STATIC = 0;
export const MOVING = 1;

export function createWorld(jolt: Jolt): loadJolt.JoltInterface {
  const meetings = new jolt.ObjectLayerPairFilterTable(2);
  const trees = new jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STATIC, MOVING]) {
    meetings.EnableCollision(layer, MOVING);
    trees.MapObjectToBroadPhaseLayer(layer, new jolt.BroadPhaseLayer(layer));
  }
  const settings = new jolt.JoltSettings();
  settings.mMaxBodies = 16384;
  settings.mMaxBodyPairs = 65536;
  // About the most that fit in the fixed 10 MB that this package gives a step. The pyramids need more.
  settings.mMaxContactConstraints = 16384;
  settings.mObjectLayerPairFilter = meetings;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, meetings, 2);
  return new jolt.JoltInterface(settings);
}

function describeConvex(jolt: Jolt, shape: Exclude<Shape, { type: "height_field" }>): loadJolt.ConvexShapeSettings {
  if (shape.type === "sphere") return new jolt.SphereShapeSettings(shape.radius);
  if (shape.type === "capsule") return new jolt.CapsuleShapeSettings(shape.half_height, shape.radius);
  if (shape.type === "box") return new jolt.BoxShapeSettings(new jolt.Vec3(...shape.half_extents));
  const hull = new jolt.ConvexHullShapeSettings();
  for (const point of shape.points) hull.mPoints.push_back(new jolt.Vec3(...point));
  return hull;
}

function describe(jolt: Jolt, shape: Shape): loadJolt.ShapeSettings {
  if (shape.type !== "height_field") return Object.assign(describeConvex(jolt, shape), { mDensity: DENSITY });
  const field = new jolt.HeightFieldShapeSettings();
  field.mScale = new jolt.Vec3(shape.spacing[0], 1, shape.spacing[1]);
  field.mSampleCount = shape.heights.length;
  for (const height of shape.heights.flat()) field.mHeightSamples.push_back(height);
  return field;
}

export async function openJolt(): Promise<Peer<loadJolt.Body>> {
  const jolt = await loadJolt();
  const world = createWorld(jolt);
  const system = world.GetPhysicsSystem();
  const bodies = system.GetBodyInterface();
  const vector = (parts: Vector) => new jolt.Vec3(...parts);
  system.SetGravity(vector([0, -GRAVITY, 0]));
  let hasStepped = false;
  return {
    spawn({ type, position, rotation = [0, 0, 0, 1], mass, shapes: [shape] }, maySleep) {
      const moves = type !== "static";
      const settings = new jolt.BodyCreationSettings(
        describe(jolt, shape).Create().Get(),
        new jolt.RVec3(...position),
        new jolt.Quat(...rotation).Normalized(),
        moves ? jolt.EMotionType_Dynamic : jolt.EMotionType_Static,
        moves ? MOVING : STATIC,
      );
      Object.assign(settings, { mFriction: FRICTION, mAllowSleeping: maySleep, mLinearDamping: 0, mAngularDamping: 0 });
      if (mass) {
        settings.mOverrideMassProperties = jolt.EOverrideMassProperties_CalculateInertia;
        settings.mMassPropertiesOverride.mMass = mass;
      }
      const body = bodies.CreateBody(settings);
      bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
      return body;
    },
    join(a, b, anchor) {
      const joint = new jolt.PointConstraintSettings();
      joint.mPoint1 = joint.mPoint2 = new jolt.RVec3(...anchor);
      system.AddConstraint(joint.Create(a, b));
    },
    push: (body, force) => bodies.AddForce(body.GetID(), vector(force), jolt.EActivation_Activate),
    setVelocity: (body, velocity, spin) => bodies.SetLinearAndAngularVelocity(body.GetID(), vector(velocity), vector(spin)),
    step() {
      if (!hasStepped) system.OptimizeBroadPhase();
      hasStepped = true;
      world.Step(TICK, 1);
    },
    heightOf: (body) => body.GetPosition().GetY(),
  };
}
