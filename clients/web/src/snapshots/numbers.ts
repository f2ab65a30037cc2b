// What the numbers of the compact form stand for.

export interface ShapeField {
  name: string;
  /** It holds Q32.32 integers. */
  fixed?: boolean;
  /** With 0 columns, their number comes with the cells. */
  table?: { cellSize: number; columns: number };
  choices?: string[];
}

export const ACCESSES = ["none", "input", "commands"] as const;
export const PRESENCES = ["here", "away", "left"];

// The rest is generated: cmake --build build/release --target update_docs

export const KEYS = ["type","tick","checksum","protocol","physics_revision","feature_level","room","mode",
  "role","key","name","compact","snapshot_rate","issuer","next_id","tick_rate","position_bits","rotation_bits",
  "max_frame","message","command","sequence","expires","status","id","field","base","view","removed",
  "bodies","poses","data","position","rotation","asleep","shapes","body","value","events","event","world",
  "commands","echo","state","reason","retry_after","trigger","trigger_name","other","other_name","shape",
  "other_shape","point","normal","impulse","speed","query","queries","results","found","hits","distance",
  "depth","triangle","material","inputs","lead","received","input_sequence","axes","buttons","payload",
  "to","access","token","resumable","resume","secret","attempt","fresh","compression","size","history",
  "budget","coding","radius","half_extents","revision","query_count","resume_timeout","input_timeout",
  "joint","joint_name","seen","snapshots","coded","partial","teleports","joints","interest","follow",
  "centre","low","high","body_a","body_b","anchor_a","anchor_b","presence","held","nonce","joint_view",
  "media_rate","epoch","afresh"];

export const STATUSES = ["ok","invalid","not_found","taken","wrong_type","limit","memory","damaged",
  "version","forbidden","expired","desync","system"];

export const MESSAGE_TYPES = ["unknown","join","welcome","command","answer","snapshot","ack","events",
  "state","tick","ping","pong","status","leave","goodbye","query","results","geometry","input","timing",
  "message","lend","resync","past_state","interest","member","media","receipt"];

export const ROLES = ["player","backend","spectator"];

export const ROOM_STATES = ["running","slow","paused","halted"];

export const REASONS = ["none","left","stopping","bad_frame","too_large","version","forbidden","no_room",
  "full","unready","timeout","too_slow","replaced","no_session","restarting","kicked","closed"];

export const EVENT_TYPES = ["unknown","left_world","trigger_enter","trigger_exit","contact_begin","contact_hit",
  "contact_end","sleep","wake","too_many_enters","joint_broken","joint_removed","space_enter","space_exit",
  "fractured"];

export const BODY_TYPES = ["dynamic","kinematic","static"];

export const JOINT_TYPES = ["","fixed","ball","hinge","slider","wheel","distance","rope","spring","path",
  "target","generic"];

export const SHAPE_TYPES = ["","sphere","capsule","box","plane","cylinder","hull","mesh","height_field",
  "geometry"];

export const SHAPE_FIELDS: Record<string, ShapeField> = {
  1: { name: "position", fixed: true },
  2: { name: "rotation", fixed: true },
  3: { name: "density", fixed: true },
  4: { name: "friction", fixed: true },
  5: { name: "restitution", fixed: true },
  6: { name: "trigger" },
  7: { name: "radius", fixed: true },
  8: { name: "half_height", fixed: true },
  9: { name: "half_extents", fixed: true },
  10: { name: "events" },
  11: { name: "use", choices: ["both", "simulation", "queries"] },
  12: { name: "material" },
  13: { name: "rolling_resistance", fixed: true },
  14: { name: "surface_velocity", fixed: true },
  15: { name: "friction_combine", choices: ["default", "geometric_mean", "mean", "min", "product", "max"] },
  16: { name: "restitution_combine", choices: ["default", "geometric_mean", "mean", "min", "product", "max"] },
  17: { name: "profile" },
  18: { name: "channel" },
  19: { name: "ignore" },
  20: { name: "overlap" },
  21: { name: "block" },
  22: { name: "points", table: { cellSize: 8, columns: 3 } },
  23: { name: "vertices", table: { cellSize: 8, columns: 3 } },
  24: { name: "triangles", table: { cellSize: 4, columns: 3 } },
  25: { name: "triangle_materials", table: { cellSize: 1, columns: 1 } },
  26: { name: "heights", table: { cellSize: 8, columns: 0 } },
  27: { name: "spacing", fixed: true },
  28: { name: "holes", table: { cellSize: 4, columns: 2 } },
  29: { name: "cell_materials", table: { cellSize: 1, columns: 0 } },
  30: { name: "materials" },
  31: { name: "geometry" },
};
