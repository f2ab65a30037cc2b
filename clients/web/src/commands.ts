// Commands, shapes, settings and queries, as scenes and the wire spell them. docs/commands.md has their ranges and
// defaults.

export type Pair = readonly [number, number];
export type Vector = readonly [x: number, y: number, z: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** A name or an id. */
export type Ref = string | number;
export type Value = boolean | number | string;

export type JointType = AddJointCommand["type"];
export type Field = Omit<SetFieldCommand, "op">;

// The rest is generated: cmake --build build/release --target update_docs

export type Command =
  | SpawnCommand
  | DespawnCommand
  | SetVelocityCommand
  | SetPoseCommand
  | SetDataCommand
  | ApplyForceCommand
  | ApplyTorqueCommand
  | ApplyImpulseCommand
  | CancelForceCommand
  | SetInputCommand
  | AddJointCommand
  | SetJointCommand
  | RemoveJointCommand
  | SetBodyCommand
  | AddShapesCommand
  | RemoveShapeCommand
  | MoveToCommand
  | SetWorldCommand
  | SetFieldCommand
  | RemoveFieldCommand
  | ExplodeCommand
  | SetSpaceCommand
  | RemoveSpaceCommand
  | FractureCommand
  | SetBreakableCommand
  | SpawnCharacterCommand
  | SetCharacterCommand
  | SetVehicleCommand
  | SpawnRagdollCommand
  | PoseRagdollCommand
  | DespawnRagdollCommand
  | DespawnMediumCommand
  | PushMediumCommand
  | SpawnParticlesCommand
  | SetEmitterCommand
  | SpawnWavesCommand
  | SpawnSmokeCommand
  | SpawnLiquidCommand
  | SetInflowCommand
  | RemoveInflowCommand
  | SpawnRopeCommand
  | SpawnClothCommand
  | SpawnSoftBodyCommand
  | PinCommand
  | UnpinCommand
  | DefineGeometryCommand
  | RemoveGeometryCommand
  | DefineMaterialCommand
  | DefineChannelCommand
  | DefineProfileCommand
  | BatchCommand;

/** Makes a body. */
export interface SpawnCommand {
  op: "spawn";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living body has. */
  name?: string;
  /** A dynamic body feels forces and contacts, a kinematic one keeps its velocity, a static one stays. */
  type?: "dynamic" | "kinematic" | "static";
  /** The body's origin, which need not be its centre of mass. (m) */
  position?: Vector;
  /** Its rotation. */
  rotation?: Quaternion;
  /** Of its centre of mass. Clamped to the world's max_speed. (m/s) */
  velocity?: Vector;
  /** In the world. Clamped so that no point of the body circles faster than max_speed. (rad/s) */
  angular_velocity?: Vector;
  /** Wins over the shapes' densities. Only a dynamic body uses it. (kg) */
  mass?: number;
  /** Multiplies the world's gravity. */
  gravity_scale?: number;
  /** Velocity decays as exp(-ct). (1/s) */
  linear_damping?: number;
  /** Angular velocity decays as exp(-ct). (1/s) */
  angular_damping?: number;
  /** What the body is made of, up to the world's max_shapes_per_body. */
  shapes: Shape[];
  /** Reports when it falls asleep and wakes. */
  sleep_events?: boolean;
  /** It can if nothing says. */
  can_sleep?: boolean;
  /** The world's axes that it may not move along. */
  lock_position?: "none" | "x" | "y" | "xy" | "z" | "xz" | "yz" | "xyz";
  /** Those that it may not turn about. */
  lock_rotation?: "none" | "x" | "y" | "xy" | "z" | "xz" | "yz" | "xyz";
  /** In the body. Wins over the shapes, which still give it its inertia. (m) */
  centre_of_mass?: Vector;
  /** The host of the space to put it in. Its pose and velocities are then in the host's frame. */
  space?: Ref;
}

/** Removes a body with its joints, forces and data, and wakes what touched it. */
export interface DespawnCommand {
  op: "despawn";
  /** The body's name or id. */
  body: Ref;
}

/** Sets how a dynamic or kinematic body moves. */
export interface SetVelocityCommand {
  op: "set_velocity";
  /** The body's name or id. */
  body: Ref;
  /** Of its centre of mass. Absent: left alone. (m/s) */
  velocity?: Vector;
  /** In the world. Absent: left alone. (rad/s) */
  angular_velocity?: Vector;
}

/** Teleports a body, which keeps its velocities. */
export interface SetPoseCommand {
  op: "set_pose";
  /** The body's name or id. */
  body: Ref;
  /** Of its origin. Absent: left alone. (m) */
  position?: Vector;
  /** About its origin. Absent: left alone. */
  rotation?: Quaternion;
}

/** Keeps a small value on a body or the world. Wakes nothing. */
export interface SetDataCommand {
  op: "set_data";
  /** The body's name or id. Absent: the world. */
  body?: Ref;
  /** Any text. */
  key: string;
  /** A boolean, a number or text. Null or absent erases the key. */
  value?: Value | null;
}

/** Holds a force on a dynamic body. */
export interface ApplyForceCommand {
  op: "apply_force";
  /** The body's name or id. */
  body: Ref;
  /** Its size and direction. (N) */
  force: Vector;
  /** Where it acts now, which stays fixed in the body. Absent: the centre of mass. (m) */
  point?: Vector;
  /** How long it is held. With a key, 0 holds it until it is cancelled. (ticks) */
  ticks?: number;
  /** That its vectors are in. In the body's, it turns with the body. */
  frame?: "world" | "body";
  /** It is for each kilogram of the body. */
  per_mass?: boolean;
  /** The axis of the body's input, counted from 1, that multiplies it. */
  input?: number;
  /** It replaces the body's force or torque of the same key. */
  key?: string;
}

/** Holds a torque on a dynamic body. */
export interface ApplyTorqueCommand {
  op: "apply_torque";
  /** The body's name or id. */
  body: Ref;
  /** Right-handed. (N·m) */
  torque: Vector;
  /** How long it is held. With a key, 0 holds it until it is cancelled. (ticks) */
  ticks?: number;
  /** That its vectors are in. In the body's, it turns with the body. */
  frame?: "world" | "body";
  /** It is for each kilogram of the body. */
  per_mass?: boolean;
  /** The axis of the body's input, counted from 1, that multiplies it. */
  input?: number;
  /** It replaces the body's force or torque of the same key. */
  key?: string;
}

/** Changes a dynamic body's momentum at once. */
export interface ApplyImpulseCommand {
  op: "apply_impulse";
  /** The body's name or id. */
  body: Ref;
  /** Its size and direction. (N·s) */
  impulse: Vector;
  /** Where it acts. Absent: the centre of mass. (m) */
  point?: Vector;
  /** That its vectors are in. */
  frame?: "world" | "body";
  /** It is for each kilogram of the body: a change of velocity. */
  per_mass?: boolean;
}

/** Lets go of a held force or torque, if there is one. */
export interface CancelForceCommand {
  op: "cancel_force";
  /** The body's name or id. */
  body: Ref;
  /** Absent: all that are held on it. */
  key?: string;
}

/** Holds a body's input until the next. A change wakes the body. */
export interface SetInputCommand {
  op: "set_input";
  /** The body's name or id. */
  body: Ref;
  /** Kept in steps of 1/32767. Those left out are 0. */
  axes?: number[];
  /** A bit for each. */
  buttons?: number;
}

/** Joins two bodies as they stand. */
export interface AddJointCommand {
  op: "add_joint";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living joint has. */
  name?: string;
  /** Decides which axes start locked. */
  type: "fixed" | "ball" | "hinge" | "slider" | "wheel" | "distance" | "rope" | "spring" | "path" | "target" | "generic";
  /** Absent: the world. */
  body_a?: Ref;
  /** Is measured against body A. */
  body_b: Ref;
  /** In the world. Absent: B's centre of mass, or A's for a distance, rope or spring joint. (m) */
  anchor?: Vector;
  /** On body B, in the world. Absent: the anchor, or B's centre of mass for those three. (m) */
  anchor_b?: Vector;
  /** The x of the joint's frame, in the world. A hinge, slider or wheel needs it. */
  axis?: Vector;
  /** The y of the joint's frame. Absent: the world's. */
  up?: Vector;
  /** Up to 4,096 points of the world that a path joint's wire passes through. (m) */
  path?: Vector[];
  /** Whether the path goes on to its first point. */
  closed?: boolean;
  /** Whether the two bodies collide. They do not if nothing says. */
  collide?: boolean;
  /** How far B may swing from the axis, in any direction. 0: no limit. (rad) */
  cone?: number;
  /** Of a distance, rope or spring joint. It starts as the distance between the anchors. (m) */
  length?: number;
  /** It breaks when its mean force over a tick is greater. 0: never. (N) */
  break_force?: number;
  /** Likewise. (N·m) */
  break_torque?: number;
  /** Whose input it follows. It starts as body B. */
  input_body?: Ref;
  /** The fields below, for any axis. Here they are for the main one. */
  axes?: JointAxis[];
  /** `free` takes the limits away. Limits, a motor or a spring free a locked axis. */
  motion?: "free" | "locked";
  /** Low, then high. (m or rad) */
  limits?: Pair;
  /** Starts a motor, which is of unlimited force unless the next field says. (m/s or rad/s) */
  motor_speed?: number;
  /** With no speed it acts as friction. 0 turns the motor off. (N or N·m) */
  max_motor_force?: number;
  /** The input axis, counted from 1, that multiplies the speed. A new speed clears it. */
  motor_input?: number;
  /** Starts a spring, at which the two bodies alone would swing. 0 turns it off. (Hz) */
  spring_hertz?: number;
  /** A ratio: at 1 the spring just fails to overshoot. */
  spring_damping?: number;
  /** Where the spring rests. (m or rad) */
  spring_target?: number;
  /** The most that the spring gives. (N or N·m) */
  max_spring_force?: number;
  /** The input axis, counted from 1, that multiplies the target. A new target clears it. */
  spring_input?: number;
}

/** Changes the fields of a joint that it gives. */
export interface SetJointCommand {
  op: "set_joint";
  /** The joint's name or id. */
  joint: Ref;
  /** Moves body A's anchor to this point of the world: a target joint's target. (m) */
  anchor?: Vector;
  /** Whether the two bodies collide. They do not if nothing says. */
  collide?: boolean;
  /** How far B may swing from the axis, in any direction. 0: no limit. (rad) */
  cone?: number;
  /** Of a distance, rope or spring joint. It starts as the distance between the anchors. (m) */
  length?: number;
  /** It breaks when its mean force over a tick is greater. 0: never. (N) */
  break_force?: number;
  /** Likewise. (N·m) */
  break_torque?: number;
  /** Whose input it follows. It starts as body B. */
  input_body?: Ref;
  /** The fields below, for any axis. Here they are for the main one. */
  axes?: JointAxis[];
  /** `free` takes the limits away. Limits, a motor or a spring free a locked axis. */
  motion?: "free" | "locked";
  /** Low, then high. (m or rad) */
  limits?: Pair;
  /** Starts a motor, which is of unlimited force unless the next field says. (m/s or rad/s) */
  motor_speed?: number;
  /** With no speed it acts as friction. 0 turns the motor off. (N or N·m) */
  max_motor_force?: number;
  /** The input axis, counted from 1, that multiplies the speed. A new speed clears it. */
  motor_input?: number;
  /** Starts a spring, at which the two bodies alone would swing. 0 turns it off. (Hz) */
  spring_hertz?: number;
  /** A ratio: at 1 the spring just fails to overshoot. */
  spring_damping?: number;
  /** Where the spring rests. (m or rad) */
  spring_target?: number;
  /** The most that the spring gives. (N or N·m) */
  max_spring_force?: number;
  /** The input axis, counted from 1, that multiplies the target. A new target clears it. */
  spring_input?: number;
}

/** Removes a joint, and wakes its bodies. */
export interface RemoveJointCommand {
  op: "remove_joint";
  /** The joint's name or id. */
  joint: Ref;
}

/** Changes the fields of a body that it gives. */
export interface SetBodyCommand {
  op: "set_body";
  /** The body's name or id. */
  body: Ref;
  /** It keeps its velocity unless it becomes static, and a stated mass for when it is dynamic again. */
  type?: "dynamic" | "kinematic" | "static";
  /** Of a dynamic body. (kg) */
  mass?: number;
  /** As in spawn. */
  gravity_scale?: number;
  /** As in spawn. (1/s) */
  linear_damping?: number;
  /** As in spawn. (1/s) */
  angular_damping?: number;
  /** As in spawn. */
  sleep_events?: boolean;
  /** It can if nothing says. */
  can_sleep?: boolean;
  /** The world's axes that it may not move along. */
  lock_position?: "none" | "x" | "y" | "xy" | "z" | "xz" | "yz" | "xyz";
  /** Those that it may not turn about. */
  lock_rotation?: "none" | "x" | "y" | "xy" | "z" | "xz" | "yz" | "xyz";
  /** In the body. Wins over the shapes, which still give it its inertia. (m) */
  centre_of_mass?: Vector;
  /** The host of the space to move it to. It keeps its place and its velocity in the world. */
  space?: Ref;
  /** Moves it out of its space in the same way. */
  leave_space?: boolean;
}

/** Adds shapes to a body, which is weighed again. */
export interface AddShapesCommand {
  op: "add_shapes";
  /** The body's name or id. */
  body: Ref;
  /** They follow those that it has. */
  shapes: Shape[];
}

/** Takes a shape from a body, which is weighed again. */
export interface RemoveShapeCommand {
  op: "remove_shape";
  /** The body's name or id. */
  body: Ref;
  /** From 0. Those after it move down. */
  index?: number;
}

/** Moves a kinematic body to a pose at a steady speed, and stops it there. */
export interface MoveToCommand {
  op: "move_to";
  /** The body's name or id. */
  body: Ref;
  /** Of its origin. Absent: where it is. (m) */
  position?: Vector;
  /** Reached the shortest way. Absent: as it is. */
  rotation?: Quaternion;
  /** How long it takes, or longer if max_speed makes it. (ticks) */
  ticks?: number;
}

/** Changes the settings that it gives, and wakes every body. */
export interface SetWorldCommand {
  op: "set_world";
  /** The acceleration of a free dynamic body. (m/s²) */
  gravity?: Vector;
  /** Solver passes a tick, at least 120 a second. It starts at 4, or as many as that takes. Above 240 a second, contacts get stiffer. */
  substeps?: number;
  /** Whether still bodies fall asleep. */
  sleep?: boolean;
  /** Touching bodies sleep once all have been slower for half a second, unless they are gathering speed. Less for small bodies. (m/s) */
  sleep_speed?: number;
  /** Slower hits have no restitution. (m/s) */
  bounce_speed?: number;
  /** Speed, and spin times reach, are clamped to it. (m/s) */
  max_speed?: number;
  /** Shapes that meet no faster give no contact_hit event. (m/s) */
  hit_speed?: number;
  /** The Euler method by which a body with no contact and no joint moves. */
  integrator?: "symplectic" | "explicit" | "averaged";
  /** Keeps every dynamic body in its plane: `xy` is side-on and `xz` top-down. */
  plane?: "none" | "xy" | "xz";
  /** An island is hard if a body in it is trapped by one this many times heavier. */
  hard_mass_ratio?: number;
  /** So is one in which two dynamic bodies meet faster than this. (m/s) */
  hard_speed?: number;
  /** A hard island with more contacts and joints is solved as any other. 1 turns the global solve off. */
  max_hard_contacts?: number;
  /** The most that the global solve takes, twice in each substep. */
  hard_iterations?: number;
  /** A body counts as this share of its mass to the one under it. Below 1, tall stacks are firmer. */
  mass_decay?: number;
}

/** Makes or replaces a field, and wakes the bodies in it. */
export interface SetFieldCommand {
  op: "set_field";
  /** It replaces the field of this name. */
  name: string;
  /** What it does. */
  type: "drag" | "wind" | "water" | "point_gravity" | "attraction";
  /** The middle of its region, the source of point gravity, or a point on the surface of endless water. (m) */
  position?: Vector;
  /** Of a box, or of that surface. */
  rotation?: Quaternion;
  /** Keeps it to a box. (m) */
  half_extents?: Vector;
  /** Keeps it to a ball. (m) */
  radius?: number;
  /** Of the air or the water. Wind needs it. (m/s) */
  velocity?: Vector;
  /** Absent: 1000 for water, and otherwise 1.2. (kg/m³) */
  density?: number;
  /** Quadratic drag is half of it, times the density, the frontal area and the speed squared. */
  drag_coefficient?: number;
  /** Linear drag is it, times the frontal area and the speed. Absent: 1500 for water, and otherwise 0. (N·s/m³) */
  linear_drag?: number;
  /** Of point gravity or attraction, at the next field's distance. Below 0 it repels. (m/s²) */
  acceleration?: number;
  /** From the source. The pull goes as the inverse square. (m) */
  at_distance?: number;
  /** Of the body that would give that attraction. (kg) */
  mass?: number;
  /** Lighter bodies feel attraction but give none, which costs far less. (kg) */
  min_mass?: number;
}

/** Removes a field, and wakes the bodies in it. */
export interface RemoveFieldCommand {
  op: "remove_field";
  /** The field's. */
  name: string;
}

/** Pushes bodies away from a point, and may break them. */
export interface ExplodeCommand {
  op: "explode";
  /** Of the blast. (m) */
  position: Vector;
  /** It falls evenly to nothing at this distance from a shape's surface. (m) */
  radius: number;
  /** On each square metre that faces it. Below 0 it pulls. (N·s/m²) */
  impulse?: number;
  /** Added to a body, whatever its mass. (m/s) */
  speed?: number;
}

/** Makes a body the host of a space, or changes the one that it has. */
export interface SetSpaceCommand {
  op: "set_space";
  /** The body's name or id. */
  body: Ref;
  /** In the host's frame. Absent: the world's, as if the host stood unturned. (m/s²) */
  gravity?: Vector;
  /** They replace those that it had. */
  portals?: Portal[];
}

/** Ends a body's space, and leaves what was in it in the world. */
export interface RemoveSpaceCommand {
  op: "remove_space";
  /** The body's name or id. */
  body: Ref;
}

/** Replaces a body of convex shapes with dynamic pieces. */
export interface FractureCommand {
  op: "fracture";
  /** The body's name or id. */
  body: Ref;
  /** One for each of its shapes at least. Fewer if they would be under 2 cm across. */
  pieces?: number;
  /** In the world. The pieces are smallest there. Absent: they are all much alike. (m) */
  point?: Vector;
  /** Chooses the cuts, along with the body's id. */
  seed?: number;
}

/** Makes a body fracture when it is hit hard enough. */
export interface SetBreakableCommand {
  op: "set_breakable";
  /** The body's name or id. */
  body: Ref;
  /** One for each of its shapes at least. Fewer if they would be under 2 cm across. */
  pieces?: number;
  /** It fractures when one contact gives it more in one tick, or a blast does. 0: never. (N·s) */
  impulse: number;
}

/** Makes a capsule that walks and jumps by its input. */
export interface SpawnCharacterCommand {
  op: "spawn_character";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living body has. */
  name?: string;
  /** Of its feet, which are its origin. (m) */
  position?: Vector;
  /** Its y is up. */
  rotation?: Quaternion;
  /** The host of the space to put it in. Its pose and velocities are then in the host's frame. */
  space?: Ref;
  /** Of its capsule. (m) */
  radius?: number;
  /** From its feet to its top. (m) */
  height?: number;
  /** With which it pushes and weighs. (kg) */
  mass?: number;
  /** The highest step that it walks up or down. (m) */
  step_height?: number;
  /** The steepest ground that it can stand on. (rad) */
  max_slope?: number;
  /** By which it floats. At first its head is above water, and past the water's density it sinks. (kg/m³) */
  density?: number;
  /** At a full input. (m/s) */
  speed?: number;
  /** On the ground. Times its mass, it is how hard it pushes. (m/s²) */
  acceleration?: number;
  /** Off the ground. (m/s²) */
  air_acceleration?: number;
  /** Upward, against what it stands on. (m/s) */
  jump_speed?: number;
  /** Its legs rest and its input does nothing, so that a joint can carry it. It starts on its feet. */
  seated?: boolean;
  /** Reports its contacts, among which the floor is not. */
  events?: boolean;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** Changes the fields of a character that it gives. */
export interface SetCharacterCommand {
  op: "set_character";
  /** The body's name or id. */
  body: Ref;
  /** At a full input. (m/s) */
  speed?: number;
  /** On the ground. Times its mass, it is how hard it pushes. (m/s²) */
  acceleration?: number;
  /** Off the ground. (m/s²) */
  air_acceleration?: number;
  /** Upward, against what it stands on. (m/s) */
  jump_speed?: number;
  /** Its legs rest and its input does nothing, so that a joint can carry it. It starts on its feet. */
  seated?: boolean;
}

/** Gives a dynamic body wheels, which its input drives. */
export interface SetVehicleCommand {
  op: "set_vehicle";
  /** The body's name or id. */
  body: Ref;
  /** They replace those that it had. The body's y is up and its z forward. */
  wheels: Wheel[];
  /** The drive fades to nothing at it. (m/s) */
  top_speed?: number;
  /** How fast its wheels turn to follow the input. (rad/s) */
  steering_speed?: number;
}

/** Makes a body for each bone, and joins them. It starts limp. */
export interface SpawnRagdollCommand {
  op: "spawn_ragdoll";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living body has. */
  name?: string;
  /** Of its frame. The humanoid stands on it. (m) */
  position?: Vector;
  /** Its y is up. */
  rotation?: Quaternion;
  /** The host of the space to put it in. Its pose and velocities are then in the host's frame. */
  space?: Ref;
  /** Of every bone. (m/s) */
  velocity?: Vector;
  /** Of the humanoid. (m) */
  height?: number;
  /** Shared among the bones by volume. (kg) */
  mass?: number;
  /** In any order. Absent: the humanoid. */
  bones?: Bone[];
}

/** Changes the poses and the weights of a ragdoll that it gives. */
export interface PoseRagdollCommand {
  op: "pose_ragdoll";
  /** The body's name or id. */
  body: Ref;
  /** Of the root's pivot, in the world. (m) */
  position?: Vector;
  /** Of the root, in the world. */
  rotation?: Quaternion;
  /** Of every bone that the list gives none. */
  weight?: number;
  /** The others keep their poses. */
  bones?: BonePose[];
  /** In which a bone that is exactly animated gets there. (ticks) */
  ticks?: number;
}

/** Despawns all the bones of a ragdoll. */
export interface DespawnRagdollCommand {
  op: "despawn_ragdoll";
  /** The body's name or id. */
  body: Ref;
}

/** Removes a medium. */
export interface DespawnMediumCommand {
  op: "despawn_medium";
  /** The medium's name or id. */
  medium: Ref;
}

/** Changes the velocity of a medium, or of a part of it. */
export interface PushMediumCommand {
  op: "push_medium";
  /** The medium's name or id. */
  medium: Ref;
  /** The middle of the push. Absent: all of the medium alike. (m) */
  position?: Vector;
  /** It falls evenly to nothing at this distance. (m) */
  radius?: number;
  /** Added, whatever the mass. (m/s) */
  velocity?: Vector;
  /** Added away from the middle. Below 0 it pulls. (m/s) */
  outward_speed?: number;
}

/** Makes an emitter of particles. */
export interface SpawnParticlesCommand {
  op: "spawn_particles";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living medium has. */
  name?: string;
  /** Of the emitter. (m) */
  position?: Vector;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
  /** A body that carries the emitter. The position, box and velocity are then in its frame. */
  carrier?: Ref;
  /** Of the box that particles are born in. (m) */
  half_extents?: Vector;
  /** At birth. (m/s) */
  velocity?: Vector;
  /** The half angle of a cone about the velocity. From pi up it is every direction. (rad) */
  spread?: number;
  /** The share by which a speed may differ, either way. */
  speed_spread?: number;
  /** Of births. (1/s) */
  rate?: number;
  /** 0 is for ever. (s) */
  lifetime?: number;
  /** The share by which a lifetime may differ, either way. */
  lifetime_spread?: number;
  /** So many are born at once. */
  burst?: number;
  /** The most particles at one time. Absent: as many as the burst, rate and lifetime need, or else 4096. */
  capacity?: number;
  /** When it is full the oldest make way. Otherwise none is born. */
  recycle?: boolean;
  /** Of all that is left to chance. */
  seed?: number;
  /** Of each particle. (m) */
  radius?: number;
  /** Gives the mass with which a particle pushes bodies, and meets air and water. (kg/m³) */
  density?: number;
  /** With a shape's as between two shapes. */
  friction?: number;
  /** With a shape's, as between two shapes. */
  restitution?: number;
  /** Multiplies gravity. */
  gravity_scale?: number;
  /** Slows them, with or without air. (1/s) */
  linear_damping?: number;
  /** They collide with each other, and so heap up. */
  self_collision?: boolean;
  /** On each other. They do not roll, so a little goes a long way. */
  self_friction?: number;
  /** In a tick; never fewer than 60 are taken in a second. More make a heap firmer. */
  substeps?: number;
}

/** Changes what it gives of an emitter, or has it give a burst. */
export interface SetEmitterCommand {
  op: "set_emitter";
  /** The medium's name or id. */
  medium: Ref;
  /** Of the emitter. (m) */
  position?: Vector;
  /** Leaves its carrier, and stays where it is in the world. */
  detach?: boolean;
  /** A body that carries the emitter. The position, box and velocity are then in its frame. */
  carrier?: Ref;
  /** Of the box that particles are born in. (m) */
  half_extents?: Vector;
  /** At birth. (m/s) */
  velocity?: Vector;
  /** The half angle of a cone about the velocity. From pi up it is every direction. (rad) */
  spread?: number;
  /** The share by which a speed may differ, either way. */
  speed_spread?: number;
  /** Of births. (1/s) */
  rate?: number;
  /** 0 is for ever. (s) */
  lifetime?: number;
  /** The share by which a lifetime may differ, either way. */
  lifetime_spread?: number;
  /** So many are born at once. */
  burst?: number;
}

/** Makes water that carries waves, as a field of heights. */
export interface SpawnWavesCommand {
  op: "spawn_waves";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living medium has. */
  name?: string;
  /** The middle of the still surface. (m) */
  position?: Vector;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
  /** Along x and z. Each is rounded to whole cells. (m) */
  size?: Pair;
  /** The side of a cell. (m) */
  spacing?: number;
  /** Where no static shape makes it shallower. Waves run at the root of it times gravity. (m) */
  depth?: number;
  /** They reflect as a pool's walls do, or absorb as though the water went on. */
  edges?: "reflect" | "absorb";
  /** The rate at which a wave of any length dies away. (1/s) */
  damping?: number;
  /** Takes out ripples of a few cells, which the grid carries badly, and waves on a beach. */
  smoothing?: number;
  /** Of the water. (kg/m³) */
  density?: number;
  /** As a field's. */
  drag_coefficient?: number;
  /** As a field's. (N·s/m³) */
  linear_drag?: number;
  /** The amplitude of waves that come in across the edge of lowest x. The edges must absorb. (m) */
  swell?: number;
  /** From one of their crests to the next. (s) */
  swell_period?: number;
}

/** Makes a grid of air that carries smoke. */
export interface SpawnSmokeCommand {
  op: "spawn_smoke";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living medium has. */
  name?: string;
  /** The middle of the grid. (m) */
  position?: Vector;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
  /** Cells along x. */
  columns?: number;
  /** Cells along y. */
  rows?: number;
  /** Cells along z. One makes it 2D. */
  layers?: number;
  /** The side of a cell. (m) */
  spacing?: number;
  /** It takes as many in a tick as its speed calls for, up to this. */
  max_substeps?: number;
  /** Sets how hard it pushes bodies. At 0 they push it and feel nothing. (kg/m³) */
  density?: number;
  /** The side at low x. An inlet holds the flow through it at the wind's. */
  left?: "wall" | "open" | "inlet";
  /** At high x. */
  right?: "wall" | "open" | "inlet";
  /** At low y. */
  bottom?: "wall" | "open" | "inlet";
  /** At high y. */
  top?: "wall" | "open" | "inlet";
  /** At low z, in 3D. */
  back?: "wall" | "open" | "inlet";
  /** At high z, in 3D. */
  front?: "wall" | "open" | "inlet";
  /** Of the air at first, and of what comes in. Absent: the fields' wind at its middle. (m/s) */
  wind?: Vector;
  /** The lift of the thickest smoke, as a share of gravity. Below 0 it sinks. */
  buoyancy?: number;
  /** Smoke thins as exp(-fading t). (1/s) */
  fading?: number;
  /** Kinematic. (m²/s) */
  viscosity?: number;
}

/** Makes a tank of liquid. */
export interface SpawnLiquidCommand {
  op: "spawn_liquid";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living medium has. */
  name?: string;
  /** The middle of the tank. (m) */
  position?: Vector;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
  /** Cells along x. */
  columns?: number;
  /** Cells along y. */
  rows?: number;
  /** Cells along z. One makes it 2D. */
  layers?: number;
  /** The side of a cell. (m) */
  spacing?: number;
  /** It takes as many in a tick as its speed calls for, up to this. */
  max_substeps?: number;
  /** Sets how hard it pushes bodies. At 0 they push it and feel nothing. (kg/m³) */
  density?: number;
  /** The low corner of the box that starts full, as shares of the tank's sides. */
  fill_from?: Vector;
  /** Its high corner. */
  fill_to?: Vector;
  /** The share of FLIP in a step of 1/60 s, which is lively. The rest is PIC, which is calm. */
  flip?: number;
  /** The share of crowding and thinning that a substep takes out. */
  drift_correction?: number;
  /** How many points its inflows may pour in all. A cell holds 4 in 2D, and 8 in 3D. */
  spare_points?: number;
}

/** Makes or replaces a source of smoke or liquid. */
export interface SetInflowCommand {
  op: "set_inflow";
  /** The medium's name or id. */
  medium: Ref;
  /** It replaces the medium's inflow of this name. */
  name: string;
  /** Its middle, in the world. (m) */
  position?: Vector;
  /** Makes it a box. It is at least one cell. (m) */
  half_extents?: Vector;
  /** Makes it a ball. (m) */
  radius?: number;
  /** Of the fluid in it. A liquid needs it; smoke without it is left to drift. (m/s) */
  velocity?: Vector;
  /** The density of smoke in it. Absent: 1. */
  smoke?: number;
}

/** Removes a source of smoke or liquid. */
export interface RemoveInflowCommand {
  op: "remove_inflow";
  /** The medium's name or id. */
  medium: Ref;
  /** The inflow's. */
  name: string;
}

/** Makes a rope. */
export interface SpawnRopeCommand {
  op: "spawn_rope";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living medium has. */
  name?: string;
  /** Of its start, or what its points are measured from. (m) */
  position?: Vector;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
  /** About its position. */
  rotation?: Quaternion;
  /** Of every point. (m/s) */
  velocity?: Vector;
  /** Between the points that it is cut into, as nearly as fits. They count along x, then y, then z. (m) */
  spacing?: number;
  /** Points that are pinned to the world where they start. */
  pinned?: number[];
  /** Absent: 0.2 kg/m. (kg) */
  mass?: number;
  /** Of each point, as shapes meet it. Absent: 1/2 of an edge, 11/16 with self_collision, 1/32 in a soft body. (m) */
  radius?: number;
  /** With a shape, the geometric mean of the two. */
  friction?: number;
  /** Of each point's velocity against the mean of them all. (1/s) */
  damping?: number;
  /** How far each edge stretches under a load. (µm/N) */
  compliance?: number;
  /** Its own, in each tick: at least 120 a second. Absent: as many as give 600. */
  substeps?: number;
  /** Of a straight rope, along x. (m) */
  length?: number;
  /** In place of a length: its points, in order. (m) */
  points?: Vector[];
  /** Of a link across each joint between two elements. (µm/N) */
  bend_compliance?: number;
  /** An element goes when an edge of it has stretched by this share. Absent: never. */
  tear?: number;
  /** Keeps each point within reach of the pins. Absent: on, unless it has a compliance or can tear. */
  tethers?: boolean;
  /** Keeps its points two radii apart. */
  self_collision?: boolean;
}

/** Makes a cloth or a net. */
export interface SpawnClothCommand {
  op: "spawn_cloth";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living medium has. */
  name?: string;
  /** Of its middle, or what its points are measured from. (m) */
  position?: Vector;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
  /** About its position. */
  rotation?: Quaternion;
  /** Of every point. (m/s) */
  velocity?: Vector;
  /** Between the points that it is cut into, as nearly as fits. They count along x, then y, then z. (m) */
  spacing?: number;
  /** Points that are pinned to the world where they start. */
  pinned?: number[];
  /** Absent: 0.2 kg/m². (kg) */
  mass?: number;
  /** Of each point, as shapes meet it. Absent: 1/2 of an edge, 11/16 with self_collision, 1/32 in a soft body. (m) */
  radius?: number;
  /** With a shape, the geometric mean of the two. */
  friction?: number;
  /** Of each point's velocity against the mean of them all. (1/s) */
  damping?: number;
  /** How far each edge stretches under a load. (µm/N) */
  compliance?: number;
  /** Its own, in each tick: at least 120 a second. Absent: as many as give 600. */
  substeps?: number;
  /** Of a level sheet, along x and z. (m) */
  size?: Pair;
  /** In place of a size: the points of any mesh. (m) */
  points?: Vector[];
  /** Indices into `points`. */
  triangles?: Vector[];
  /** Of a link across each joint between two elements. (µm/N) */
  bend_compliance?: number;
  /** An element goes when an edge of it has stretched by this share. Absent: never. */
  tear?: number;
  /** Keeps each point within reach of the pins. Absent: on, unless it has a compliance or can tear. */
  tethers?: boolean;
  /** Keeps its points two radii apart. */
  self_collision?: boolean;
}

/** Makes a soft body of tetrahedra. */
export interface SpawnSoftBodyCommand {
  op: "spawn_soft_body";
  /** The id that a client gives it. A scene leaves it out and counts from 1. */
  id?: number;
  /** Any text that no living medium has. */
  name?: string;
  /** Of its middle, or what its points are measured from. (m) */
  position?: Vector;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
  /** About its position. */
  rotation?: Quaternion;
  /** Of every point. (m/s) */
  velocity?: Vector;
  /** Between the points that it is cut into, as nearly as fits. They count along x, then y, then z. (m) */
  spacing?: number;
  /** Points that are pinned to the world where they start. */
  pinned?: number[];
  /** Absent: 1000 kg/m³. (kg) */
  mass?: number;
  /** Of each point, as shapes meet it. Absent: 1/2 of an edge, 11/16 with self_collision, 1/32 in a soft body. (m) */
  radius?: number;
  /** With a shape, the geometric mean of the two. */
  friction?: number;
  /** Of each point's velocity against the mean of them all. (1/s) */
  damping?: number;
  /** How far each edge stretches under a load. (µm/N) */
  compliance?: number;
  /** Its own, in each tick: at least 120 a second. Absent: as many as give 600. */
  substeps?: number;
  /** Of a box. (m) */
  half_extents?: Vector;
  /** In place of a box: the corners of its tetrahedra. (m) */
  points?: Vector[];
  /** Indices into `points`. Seen from the fourth, the first three run counter-clockwise. */
  tetrahedra?: number[][];
  /** The share of its volume that a tetrahedron loses under a pressure. (1/MPa) */
  volume_compliance?: number;
  /** The vertices of a finer surface, which is shown in place of its own. (m) */
  skin?: Vector[];
  /** Indices into `skin`. */
  skin_triangles?: Vector[];
}

/** Holds a point of a rope, cloth or soft body, or moves a pin. */
export interface PinCommand {
  op: "pin";
  /** The medium's name or id. */
  medium: Ref;
  /** Its index. The default stands for none. */
  point?: number;
  /** In place of an index: the point that is nearest to this. With a key, the nearest that no other pin holds. (m) */
  nearest_to?: Vector;
  /** Names the pin. Given alone, it means the point that this pin holds. */
  key?: string;
  /** That holds it. Absent: the world. */
  body?: Ref;
  /** Where it is held, in the world as it stands now. Absent: where the point is. (m) */
  position?: Vector;
}

/** Removes pins. */
export interface UnpinCommand {
  op: "unpin";
  /** The medium's name or id. */
  medium: Ref;
  /** The index of the pinned point. The default stands for none. */
  point?: number;
  /** The pin's. With neither, every pin goes. */
  key?: string;
}

/** Names a hull, mesh or height field for shapes to share. */
export interface DefineGeometryCommand {
  op: "define_geometry";
  /** Defining a name again is refused, unless nothing differs. */
  name: string;
  /** A hull, mesh or height field, without `materials` and the fields that every shape has. */
  shape: Geometry;
}

/** Frees that name. Shapes that use the geometry keep it. */
export interface RemoveGeometryCommand {
  op: "remove_geometry";
  /** As it was defined. */
  name: string;
}

/** Names a material. A world holds 255. */
export interface DefineMaterialCommand {
  op: "define_material";
  /** Defining a name again is refused, unless nothing differs. */
  name: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
}

/** Adds a channel. A world holds 32, eight of them built in. */
export interface DefineChannelCommand {
  op: "define_channel";
  /** Defining a name again is refused, unless nothing differs. */
  name: string;
  /** The strongest response to it of a shape that does not name it, older shapes too. */
  response?: "ignore" | "overlap" | "block";
}

/** Names a channel with its responses. A world holds 255 of its own. */
export interface DefineProfileCommand {
  op: "define_profile";
  /** Defining a name again is refused, unless nothing differs. */
  name: string;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** Applies several commands whole, or refuses them whole. */
export interface BatchCommand {
  op: "batch";
  /** Applied in order. None may be a batch. */
  commands: Command[];
}

/** The settings of a world. */
export interface Settings {
  /** The acceleration of a free dynamic body. (m/s²) */
  gravity?: Vector;
  /** Steps a second. (Hz) */
  tick_rate?: number;
  /** Solver passes a tick, at least 120 a second. It starts at 4, or as many as that takes. Above 240 a second, contacts get stiffer. */
  substeps?: number;
  /** Whether still bodies fall asleep. */
  sleep?: boolean;
  /** Touching bodies sleep once all have been slower for half a second, unless they are gathering speed. Less for small bodies. (m/s) */
  sleep_speed?: number;
  /** Slower hits have no restitution. (m/s) */
  bounce_speed?: number;
  /** Speed, and spin times reach, are clamped to it. (m/s) */
  max_speed?: number;
  /** A body whose centre of mass passes it on any axis is despawned, with a left_world event. (m) */
  max_position?: number;
  /** Past it, spawn is refused. */
  max_bodies?: number;
  /** Past it, spawn is refused. */
  max_shapes_per_body?: number;
  /** A dynamic body cannot spawn where the bounds of this many others already are. */
  max_crowding?: number;
  /** Pairs of shapes whose bounds overlap. Past it, the world halts at its last whole tick. */
  max_contacts?: number;
  /** Forces and torques held at once. Past it, the next is refused. */
  max_forces_per_body?: number;
  /** Keys of set_data on one body or on the world. Past it, a new key is refused. */
  max_keys_per_owner?: number;
  /** Past it, a hull is refused before it is built. */
  max_hull_points?: number;
  /** Past it, or with over three times as many vertices, a mesh is refused before it is built. */
  max_mesh_triangles?: number;
  /** Rows times columns. Past it, a height field is refused before it is built. */
  max_heights?: number;
  /** Past it, define_geometry is refused. */
  max_named_geometries?: number;
  /** Shapes that meet no faster give no contact_hit event. (m/s) */
  hit_speed?: number;
  /** Past it, bodies enter triggers in a later tick, and there is a too_many_enters event. */
  max_enters_per_tick?: number;
  /** The Euler method by which a body with no contact and no joint moves. */
  integrator?: "symplectic" | "explicit" | "averaged";
  /** Keeps every dynamic body in its plane: `xy` is side-on and `xz` top-down. */
  plane?: "none" | "xy" | "xz";
  /** Past it, add_joint is refused. */
  max_joints?: number;
  /** Past it, a new field is refused. */
  max_fields?: number;
  /** An island is hard if a body in it is trapped by one this many times heavier. */
  hard_mass_ratio?: number;
  /** So is one in which two dynamic bodies meet faster than this. (m/s) */
  hard_speed?: number;
  /** A hard island with more contacts and joints is solved as any other. 1 turns the global solve off. */
  max_hard_contacts?: number;
  /** The most that the global solve takes, twice in each substep. */
  hard_iterations?: number;
  /** A body counts as this share of its mass to the one under it. Below 1, tall stacks are firmer. */
  mass_decay?: number;
  /** Emitters, ropes, cloths, soft bodies and fluids. Past it, the next is refused. */
  max_media?: number;
  /** The particles and points that all media have room for. Past it, the next medium is refused. */
  max_points?: number;
  /** The cells of all their grids. Past it, the next medium is refused. */
  max_cells?: number;
}

export type Query =
  | RayQuery
  | SweepQuery
  | OverlapQuery
  | ClosestPointQuery;

/** Where a straight line meets shapes. */
export interface RayQuery {
  type: "ray";
  /** Where it starts. (m) */
  origin: Vector;
  /** Of any length but zero. */
  direction: Vector;
  /** How far it goes. (m) */
  max_distance?: number;
  /** The closest hit, only whether there is any, or the closest hit of every shape. */
  find?: "closest" | "any" | "all";
  /** A body to pass through. It may have gone. */
  ignore_body?: Ref;
  /** Also hit triggers, and shapes whose response is only to overlap. */
  triggers?: boolean;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** Where shapes that slide along a line, without turning, first touch others. */
export interface SweepQuery {
  type: "sweep";
  /** Spheres, capsules, boxes, cylinders or hulls, which may be named geometry. */
  shapes: Shape[];
  /** Where the shapes stand, as a body's position. (m) */
  origin: Vector;
  /** As a body's rotation. */
  rotation?: Quaternion;
  /** Of any length but zero. */
  direction: Vector;
  /** How far they move. (m) */
  max_distance?: number;
  /** The closest hit, only whether there is any, or the closest hit of every shape. */
  find?: "closest" | "any" | "all";
  /** A body to pass through. It may have gone. */
  ignore_body?: Ref;
  /** Also hit triggers, and shapes whose response is only to overlap. */
  triggers?: boolean;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** Which shapes overlap or touch the given ones, and how deeply. */
export interface OverlapQuery {
  type: "overlap";
  /** Spheres, capsules, boxes, cylinders or hulls, which may be named geometry. */
  shapes: Shape[];
  /** Where the shapes stand, as a body's position. (m) */
  origin: Vector;
  /** As a body's rotation. */
  rotation?: Quaternion;
  /** The closest hit, only whether there is any, or the closest hit of every shape. */
  find?: "closest" | "any" | "all";
  /** A body to pass through. It may have gone. */
  ignore_body?: Ref;
  /** Also hit triggers, and shapes whose response is only to overlap. */
  triggers?: boolean;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** The points of shapes' surfaces that are nearest to a point. */
export interface ClosestPointQuery {
  type: "closest_point";
  /** The point to measure from. (m) */
  origin: Vector;
  /** Shapes farther away are not hit. (m) */
  max_distance?: number;
  /** The closest hit, only whether there is any, or the closest hit of every shape. */
  find?: "closest" | "any" | "all";
  /** A body to pass through. It may have gone. */
  ignore_body?: Ref;
  /** Also hit triggers, and shapes whose response is only to overlap. */
  triggers?: boolean;
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

export type Shape =
  | SphereShape
  | CapsuleShape
  | BoxShape
  | PlaneShape
  | CylinderShape
  | HullShape
  | MeshShape
  | HeightFieldShape
  | GeometryShape;

/** A solid ball. */
export interface SphereShape {
  type: "sphere";
  /** Its radius. (m) */
  radius: number;
  /** Its place in the body. (m) */
  position?: Vector;
  /** Its rotation in the body. */
  rotation?: Quaternion;
  /** Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape. */
  trigger?: boolean;
  /** Reports when its contacts begin and end, and its hits. */
  events?: boolean;
  /** A shape for queries alone has no mass and no contacts. */
  use?: "both" | "simulation" | "queries";
  /** Gives it those of the next seven fields that it leaves out. */
  material?: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** All points within a radius of a segment along local Y. */
export interface CapsuleShape {
  type: "capsule";
  /** Its radius. (m) */
  radius: number;
  /** Half the distance between the centres of its caps. (m) */
  half_height: number;
  /** Its place in the body. (m) */
  position?: Vector;
  /** Its rotation in the body. */
  rotation?: Quaternion;
  /** Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape. */
  trigger?: boolean;
  /** Reports when its contacts begin and end, and its hits. */
  events?: boolean;
  /** A shape for queries alone has no mass and no contacts. */
  use?: "both" | "simulation" | "queries";
  /** Gives it those of the next seven fields that it leaves out. */
  material?: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** A solid box. */
export interface BoxShape {
  type: "box";
  /** Half its size along each local axis. (m) */
  half_extents: Vector;
  /** Its place in the body. (m) */
  position?: Vector;
  /** Its rotation in the body. */
  rotation?: Quaternion;
  /** Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape. */
  trigger?: boolean;
  /** Reports when its contacts begin and end, and its hits. */
  events?: boolean;
  /** A shape for queries alone has no mass and no contacts. */
  use?: "both" | "simulation" | "queries";
  /** Gives it those of the next seven fields that it leaves out. */
  material?: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** The solid half-space under local y = 0. Not for dynamic bodies. */
export interface PlaneShape {
  type: "plane";
  /** Its place in the body. (m) */
  position?: Vector;
  /** Its rotation in the body. */
  rotation?: Quaternion;
  /** Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape. */
  trigger?: boolean;
  /** Reports when its contacts begin and end, and its hits. */
  events?: boolean;
  /** A shape for queries alone has no mass and no contacts. */
  use?: "both" | "simulation" | "queries";
  /** Gives it those of the next seven fields that it leaves out. */
  material?: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** A solid cylinder along local Y. */
export interface CylinderShape {
  type: "cylinder";
  /** Its radius. (m) */
  radius: number;
  /** Half the distance between its ends. (m) */
  half_height: number;
  /** Its place in the body. (m) */
  position?: Vector;
  /** Its rotation in the body. */
  rotation?: Quaternion;
  /** Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape. */
  trigger?: boolean;
  /** Reports when its contacts begin and end, and its hits. */
  events?: boolean;
  /** A shape for queries alone has no mass and no contacts. */
  use?: "both" | "simulation" | "queries";
  /** Gives it those of the next seven fields that it leaves out. */
  material?: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** The smallest convex solid that holds some points. */
export interface HullShape {
  type: "hull";
  /** Any cloud that is not flat, of up to the world's max_hull_points. (m) */
  points: Vector[];
  /** Its place in the body. (m) */
  position?: Vector;
  /** Its rotation in the body. */
  rotation?: Quaternion;
  /** Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape. */
  trigger?: boolean;
  /** Reports when its contacts begin and end, and its hits. */
  events?: boolean;
  /** A shape for queries alone has no mass and no contacts. */
  use?: "both" | "simulation" | "queries";
  /** Gives it those of the next seven fields that it leaves out. */
  material?: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** A surface of triangles. On a dynamic body, for queries alone. */
export interface MeshShape {
  type: "mesh";
  /** Repeats do no harm. (m) */
  vertices: Vector[];
  /** Indices into `vertices`, counter-clockwise seen from outside. */
  triangles: Vector[];
  /** For each triangle, an index into the shape's `materials`. */
  triangle_materials?: number[];
  /** What the indices of its triangles or cells stand for, each in place of `material`. */
  materials?: string[];
  /** Its place in the body. (m) */
  position?: Vector;
  /** Its rotation in the body. */
  rotation?: Quaternion;
  /** Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape. */
  trigger?: boolean;
  /** Reports when its contacts begin and end, and its hits. */
  events?: boolean;
  /** A shape for queries alone has no mass and no contacts. */
  use?: "both" | "simulation" | "queries";
  /** Gives it those of the next seven fields that it leaves out. */
  material?: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** A surface over a grid. On a dynamic body, for queries alone. */
export interface HeightFieldShape {
  type: "height_field";
  /** `heights[i][j]` stands at x = j·spacing[0], z = i·spacing[1]. (m) */
  heights: number[][];
  /** From one height to the next. (m) */
  spacing: Pair;
  /** Cells to leave out. `[i, j]` lies between `heights[i][j]` and `heights[i + 1][j + 1]`. */
  holes?: Pair[];
  /** For each cell, an index into the shape's `materials`, or 255 for a hole. */
  cell_materials?: number[][];
  /** What the indices of its triangles or cells stand for, each in place of `material`. */
  materials?: string[];
  /** Its place in the body. (m) */
  position?: Vector;
  /** Its rotation in the body. */
  rotation?: Quaternion;
  /** Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape. */
  trigger?: boolean;
  /** Reports when its contacts begin and end, and its hits. */
  events?: boolean;
  /** A shape for queries alone has no mass and no contacts. */
  use?: "both" | "simulation" | "queries";
  /** Gives it those of the next seven fields that it leaves out. */
  material?: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** A hull, mesh or height field that has been defined. */
export interface GeometryShape {
  type: "geometry";
  /** The name that define_geometry gave it. */
  geometry: string;
  /** What the indices of its triangles or cells stand for, each in place of `material`. */
  materials?: string[];
  /** Its place in the body. (m) */
  position?: Vector;
  /** Its rotation in the body. */
  rotation?: Quaternion;
  /** Reports what enters and leaves it, and blocks nothing. Has no mass beside a solid shape. */
  trigger?: boolean;
  /** Reports when its contacts begin and end, and its hits. */
  events?: boolean;
  /** A shape for queries alone has no mass and no contacts. */
  use?: "both" | "simulation" | "queries";
  /** Gives it those of the next seven fields that it leaves out. */
  material?: string;
  /** Gives the body its mass, or shares out the mass that it states. 1000 if nothing says. (kg/m³) */
  density?: number;
  /** 0.6 if nothing says. */
  friction?: number;
  /** 0 if nothing says. */
  restitution?: number;
  /** Torque against rolling, over load times radius. A pair takes the larger. 0 if nothing says. */
  rolling_resistance?: number;
  /** Of its surface, as a conveyor belt's, in the shape's frame. Zero if nothing says. (m/s) */
  surface_velocity?: Vector;
  /** A pair takes the later of its two rules, and by default the geometric mean. */
  friction_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** A pair takes the later of its two rules, and by default the larger. */
  restitution_combine?: "default" | "geometric_mean" | "mean" | "min" | "product" | "max";
  /** Gives it a channel and responses, which the next four fields change. */
  profile?: string;
  /** The channel that it is on. */
  channel?: string;
  /** Channels that it ignores. `all` stands for those that no list names. */
  ignore?: string[];
  /** Channels that it notices without blocking. */
  overlap?: string[];
  /** Channels that it blocks. */
  block?: string[];
}

/** One axis of a joint. */
export interface JointAxis {
  /** In the joint's frame. */
  axis?: "main" | "x" | "y" | "z" | "twist" | "swing_y" | "swing_z";
  /** `free` takes the limits away. Limits, a motor or a spring free a locked axis. */
  motion?: "free" | "locked";
  /** Low, then high. (m or rad) */
  limits?: Pair;
  /** Starts a motor, which is of unlimited force unless the next field says. (m/s or rad/s) */
  motor_speed?: number;
  /** With no speed it acts as friction. 0 turns the motor off. (N or N·m) */
  max_motor_force?: number;
  /** The input axis, counted from 1, that multiplies the speed. A new speed clears it. */
  motor_input?: number;
  /** Starts a spring, at which the two bodies alone would swing. 0 turns it off. (Hz) */
  spring_hertz?: number;
  /** A ratio: at 1 the spring just fails to overshoot. */
  spring_damping?: number;
  /** Where the spring rests. (m or rad) */
  spring_target?: number;
  /** The most that the spring gives. (N or N·m) */
  max_spring_force?: number;
  /** The input axis, counted from 1, that multiplies the target. A new target clears it. */
  spring_input?: number;
}

/** A way into a space. */
export interface Portal {
  /** Of its middle, in the host. (m) */
  position?: Vector;
  /** Out of the space, in the host. */
  facing: Vector;
  /** Across, and then along the host's y, or along its z if the portal faces along y. (m) */
  half_size: Pair;
}

/** One wheel of a vehicle. */
export interface Wheel {
  /** Of its hub in the body, when it bears an equal share of the weight. (m) */
  position: Vector;
  /** Of its tyre. (m) */
  radius?: number;
  /** Resists its spinning, and adds no weight. (kg) */
  mass?: number;
  /** How far its hub can move up, and down. (m) */
  travel?: number;
  /** At which the vehicle would bounce on such wheels. (Hz) */
  spring_hertz?: number;
  /** A ratio, as a joint's. */
  spring_damping?: number;
  /** At a full input. Below 0 it steers the other way. (rad) */
  max_steering?: number;
  /** At full throttle. (N·m) */
  drive_torque?: number;
  /** At full brake. (N·m) */
  brake_torque?: number;
  /** While the handbrake is held. (N·m) */
  handbrake_torque?: number;
  /** Multiplies the friction of the ground. */
  grip?: number;
  /** The share of that which is left while it slides. */
  sliding_grip?: number;
  /** Its slip, as a share of its speed, at which it grips best. */
  peak_slip?: number;
  /** Its drag, as a share of its load. */
  rolling_resistance?: number;
}

/** One bone of a skeleton. */
export interface Bone {
  /** Any text that no other bone of the ragdoll has. */
  name: string;
  /** Absent for the one root. */
  parent?: string;
  /** One end of its capsule's segment, in the ragdoll at rest. (m) */
  from: Vector;
  /** The other end. (m) */
  to: Vector;
  /** Of its capsule. (m) */
  radius: number;
  /** Its joint, and the origin of its body. Absent: `from`. (m) */
  pivot?: Vector;
  /** The axis of its joint. Absent: a ball joint. */
  hinge?: Vector;
  /** Of a ball joint, about the line from the pivot to the capsule's middle. 0: no limit. (rad) */
  cone?: number;
  /** Of the hinge, or of the ball joint's twist. (rad) */
  limits?: Pair;
}

/** How one bone is animated. */
export interface BonePose {
  /** The bone's. */
  name: string;
  /** Against its parent, from the rest pose. */
  rotation?: Quaternion;
  /** From limp at 0 to exactly animated at 1. */
  weight?: number;
}

export type Geometry =
  | HullGeometry
  | MeshGeometry
  | HeightFieldGeometry;

/** As the shape. */
export interface HullGeometry {
  type: "hull";
  /** Any cloud that is not flat, of up to the world's max_hull_points. (m) */
  points: Vector[];
}

/** As the shape. */
export interface MeshGeometry {
  type: "mesh";
  /** Repeats do no harm. (m) */
  vertices: Vector[];
  /** Indices into `vertices`, counter-clockwise seen from outside. */
  triangles: Vector[];
  /** For each triangle, an index into the shape's `materials`. */
  triangle_materials?: number[];
}

/** As the shape. */
export interface HeightFieldGeometry {
  type: "height_field";
  /** `heights[i][j]` stands at x = j·spacing[0], z = i·spacing[1]. (m) */
  heights: number[][];
  /** From one height to the next. (m) */
  spacing: Pair;
  /** Cells to leave out. `[i, j]` lies between `heights[i][j]` and `heights[i + 1][j + 1]`. */
  holes?: Pair[];
  /** For each cell, an index into the shape's `materials`, or 255 for a hole. */
  cell_materials?: number[][];
}

export const OPS_THAT_TAKE_IDS: ReadonlySet<string> = new Set([
  "spawn",
  "add_joint",
  "spawn_character",
  "spawn_ragdoll",
  "spawn_particles",
  "spawn_waves",
  "spawn_smoke",
  "spawn_liquid",
  "spawn_rope",
  "spawn_cloth",
  "spawn_soft_body",
]);
