#include "collision/narrow/patch.h"

#include "collision/narrow/gap.h"

void tac_opposing_face(tac_vec3 half_extents, const tac_pose *pose, tac_vec3 direction, tac_vec3 corners[4])
{
    tac_vec3 local = into_frame(&pose->axes, direction);
    int face = longest_axis(local);
    int u = (face + 1) % 3;
    int v = (face + 2) % 3;
    tac_fixed depth = -with_sign_of(part(half_extents, face), part(local, face));
    tac_vec3 centre = add_scaled(pose->position, pose->axes.axis[face], depth);
    tac_vec3 along_u = scale(pose->axes.axis[u], part(half_extents, u));
    tac_vec3 along_v = scale(pose->axes.axis[v], part(half_extents, v));
    corners[0] = add(centre, add(along_u, along_v));
    corners[1] = add(centre, subtract(along_u, along_v));
    corners[2] = subtract(centre, add(along_u, along_v));
    corners[3] = subtract(centre, subtract(along_u, along_v));
}

static void find_plane_patch(const tac_encounter *encounter, tac_patch *patch)
{
    const tac_solid *b = encounter->b;
    const tac_pose *pose = &encounter->b_in_a;
    patch->normal = along_axis(1, TAC_ONE);

    tac_vec3 core[4] = {pose->position};
    int count = 1;
    if (b->type == TAC_BOX) {
        tac_opposing_face(b->core, pose, patch->normal, core);
        count = 4;
    } else if (b->core.y > 0) {
        core[0] = add_scaled(pose->position, pose->axes.axis[1], b->core.y);
        core[1] = add_scaled(pose->position, pose->axes.axis[1], -b->core.y);
        count = 2;
    }

    patch->separation = TAC_HUGE;
    for (int i = 0; i < count; i++) {
        core[i].y -= b->radius;
        patch->separation = least(patch->separation, core[i].y);
        add_patch_point(encounter, patch, core[i], core[i].y);
    }
}

/* Spheres, capsules and boxes have closed forms, against each other and on a plane. They have the lowest
 * numbers. */
static bool is_general(const tac_encounter *encounter)
{
    return encounter->a->type > TAC_PLANE || encounter->b->type > TAC_BOX;
}

void tac_begin_patch(const tac_encounter *encounter, tac_patch *patch)
{
    patch->count = 0;
    if (is_general(encounter)) {
        tac_gap gap = tac_find_gap(encounter->a, encounter->b, &encounter->b_in_a, encounter->margin);
        patch->normal = gap.normal;
        patch->separation = gap.distance;
        patch->points[0] = (tac_patch_point){gap.on_b, gap.distance};
    } else if (encounter->a->type == TAC_PLANE) {
        find_plane_patch(encounter, patch);
    } else if (encounter->b->type == TAC_BOX) {
        tac_find_box_patch(encounter, patch);
    } else {
        tac_find_round_patch(encounter, patch);
    }
}

void tac_finish_patch(const tac_encounter *encounter, tac_patch *patch)
{
    if (is_general(encounter) && patch->separation <= encounter->margin)
        tac_add_convex_points(encounter, patch);
}
