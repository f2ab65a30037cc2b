#pragma once

#include "collision/narrow/patch.h"

/* Clips a quadrilateral to the outline of a box's face, and gives the patch the four points that best
 * span what is left within the margin. The box is at the origin, and its face is across `axis`. `facing`
 * is the contact normal's part along that axis: it picks the side, and turns heights into gaps. */
void tac_clip_to_face(const tac_vec3 corners[4], tac_vec3 half_extents, int axis, tac_fixed facing,
                      const tac_encounter *encounter, tac_patch *patch);
