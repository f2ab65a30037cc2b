#include "ragdolls/skeleton.h"

/* Lengths are in millimetres, for a height of 1.8 m, and angles in hundredths of a radian. */
enum { HEIGHT = 1800 };

typedef struct humanoid_bone {
    const char *name, *parent;
    int16_t pivot[3], from[3], to[3], radius;
    int16_t hinge[3], cone, limits[2];
} humanoid_bone;

/* clang-format off */
/* `x` is 1 on the left, and -1 on the right. */
#define LIMBS(side, x) \
    {side "_upper_arm", "chest", {(x) * 200, 1420, 0}, {(x) * 260, 1420, 0}, {(x) * 440, 1420, 0}, 50, {0}, 150, {-80, 80}}, \
    {side "_forearm", side "_upper_arm", {(x) * 490, 1420, 0}, {(x) * 535, 1420, 0}, {(x) * 820, 1420, 0}, 42, \
     {0, -(x), 0}, 0, {0, 250}}, \
    {side "_thigh", "pelvis", {(x) * 100, 920, 0}, {(x) * 100, 840, 0}, {(x) * 100, 570, 0}, 78, {0}, 120, {-40, 40}}, \
    {side "_shin", side "_thigh", {(x) * 100, 500, 0}, {(x) * 100, 440, 0}, {(x) * 100, 150, 0}, 56, {1, 0, 0}, 0, {0, 240}}, \
    {side "_foot", side "_shin", {(x) * 100, 90, 0}, {(x) * 100, 45, -20}, {(x) * 100, 45, 150}, 45, {1, 0, 0}, 0, {-35, 70}}

static const humanoid_bone bones[TAC_HUMANOID_BONES] = {
    {"pelvis", NULL, {0, 970, 0}, {-60, 970, 0}, {60, 970, 0}, 110, {0}, 0, {0}},
    {"spine", "pelvis", {0, 1060, 0}, {-45, 1160, 0}, {45, 1160, 0}, 105, {0}, 45, {-30, 30}},
    {"chest", "spine", {0, 1250, 0}, {-65, 1370, 0}, {65, 1370, 0}, 125, {0}, 35, {-30, 30}},
    {"head", "chest", {0, 1520, 0}, {0, 1650, 0}, {0, 1705, 0}, 95, {0}, 70, {-100, 100}},
    LIMBS("left", 1),
    LIMBS("right", -1),
};
/* clang-format on */

static tac_vec3 scaled_point(const int16_t point[3], tac_fixed height)
{
    return (tac_vec3){height * point[0] / HEIGHT, height * point[1] / HEIGHT, height * point[2] / HEIGHT};
}

tac_bone tac_humanoid_bone(uint32_t index, tac_fixed height)
{
    const humanoid_bone *from = &bones[index];
    tac_bone bone = tac_bone_default();
    bone.name = from->name;
    bone.parent = from->parent;
    bone.pivot = scaled_point(from->pivot, height);
    bone.from = scaled_point(from->from, height);
    bone.to = scaled_point(from->to, height);
    bone.radius = height * from->radius / HEIGHT;
    if (from->hinge[0] != 0 || from->hinge[1] != 0)
        bone.hinge = scaled_point(from->hinge, height);
    bone.cone = TAC_WHOLE(from->cone) / 100;
    for (int end = 0; end < 2; end++)
        bone.limits[end] = TAC_WHOLE(from->limits[end]) / 100;
    return bone;
}
