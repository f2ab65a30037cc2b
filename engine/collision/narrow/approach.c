/* A contact made ahead of time is a plane that the solver will not let the pair cross. The plane between
 * two shapes as they stand now may cut across a path that would really have missed, and has the wrong
 * slant for one that hits. So shapes that close fast are first advanced to where they meet. */
#include "collision/narrow/approach.h"

enum { MOST_ADVANCES = 6 };

void tac_touch_of_patch(const tac_approach *approach, const tac_patch *patch, tac_fixed share,
                        tac_touch *touch)
{
    touch->count = 0;
    touch->material = 0;
    if (patch->count == 0)
        return;
    tac_fixed closing = most(-dot(patch->normal, approach->travel), 0); /* after a miss they are parting */
    tac_fixed closed = mul(closing, share);
    tac_vec3 position = approach->encounter.b_in_a.position;
    if (share != 0)
        position = add_scaled(position, approach->travel, share);
    touch->normal = patch->normal;
    for (const tac_patch_point *point = patch->points; point < patch->points + patch->count; point++)
        if (point->gap + closed <= approach->near + closing)
            touch->points[touch->count++] = (tac_touch_point){
                {add_scaled(point->on_b, patch->normal, -point->gap), subtract(point->on_b, position)},
                point->gap + closed};
}

tac_fixed tac_meet(const tac_approach *approach, tac_touch *touch)
{
    const tac_encounter *encounter = &approach->encounter;
    tac_encounter advanced;
    tac_patch patch;
    tac_begin_patch(encounter, &patch);
    tac_fixed separation = patch.separation, share = 0;
    touch->count = 0;
    for (int advances = 0;; advances++) {
        if (patch.separation > encounter->margin)
            return separation;
        tac_fixed closing = mul(-dot(patch.normal, approach->travel), TAC_ONE - share);
        if (patch.separation > approach->near + most(closing, 0))
            return separation;
        if (patch.separation <= encounter->slop / 4 || closing <= patch.separation ||
            advances == MOST_ADVANCES)
            break;
        share += mul(divide(patch.separation - encounter->slop / 8, closing), TAC_ONE - share);
        advanced = approach->encounter;
        advanced.b_in_a.position = add_scaled(advanced.b_in_a.position, approach->travel, share);
        encounter = &advanced;
        tac_begin_patch(encounter, &patch);
    }
    tac_finish_patch(encounter, &patch);
    tac_touch_of_patch(approach, &patch, share, touch);
    return separation;
}
