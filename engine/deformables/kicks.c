#include "deformables/motion.h"
#include "fields/fields.h"

enum { GRAIN = 1024, AREA_BITS = 28 };

/* Cloth meets air that blows along it with this share of its area. */
#define SKIMMING_SHARE TAC_FRACTION(1, 32)

/* Leaves at each point the sum of its triangles' doubled areas, as vectors in Q3.28 m². Large ones saturate.
 */
static void sum_normals(const tac_deformation *run)
{
    const tac_medium *medium = run->medium;
    memset(run->points, 0, (size_t)run->count * 4 * sizeof *run->points);
    for (uint32_t i = 0; i < element_count_of(medium); i++) {
        const uint32_t *corners = element_at(medium, i);
        tac_vec3 first = present_point(medium, corners[0]);
        tac_vec3 area = cross(subtract(present_point(medium, corners[1]), first),
                              subtract(present_point(medium, corners[2]), first));
        for (int corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 3; axis++) {
                int32_t *total = slot_of(run->points, corners[corner]) + axis;
                *total = (int32_t)within(*total + (part(area, axis) >> (32 - AREA_BITS)), INT32_MAX);
            }
    }
}

/* The share of its speed through the fluid that drag takes from a point in a tick. It is implicit, so
 * under 1. */
static tac_fixed share_lost(tac_fixed drag)
{
    return TAC_ONE - divide(TAC_ONE, TAC_ONE + drag);
}

static tac_vec3 drag_on(const tac_deformation *run, const tac_ambience *felt, uint32_t index,
                        tac_fixed area_per_mass)
{
    const int32_t *velocity = run->medium->arrays[TAC_DEFORMABLE_VELOCITIES].items + 3 * (size_t)index;
    tac_vec3 flow = subtract(felt->flow, widened_vector(velocity, TAC_SPEED_BITS));
    tac_fixed per_area = saturate((wide_product(felt->form_drag, length(flow)) >> 32) + felt->linear_drag);
    tac_fixed drag = to_fixed_saturated(wide_product(per_area, area_per_mass)) / run->world->state.tick_rate;
    tac_vec3 change = scale(flow, share_lost(drag));
    if (run->medium->state.type == TAC_MEDIUM_CLOTH) {
        tac_vec3 normal = widened_vector(slot_of(run->points, index), AREA_BITS);
        normal = is_zero(normal) ? normal : normalise(normal);
        tac_vec3 across = scale(normal, dot(flow, normal));
        change = add_scaled(scale(across, share_lost(drag)), subtract(flow, across),
                            share_lost(mul(drag, SKIMMING_SHARE)));
    }
    return scale(change, TAC_WHOLE(run->world->state.tick_rate));
}

static void put_kick(const tac_deformation *run, int32_t *kick, tac_vec3 acceleration)
{
    for (int axis = 0; axis < 3; axis++) {
        tac_fixed move = mul(mul(part(acceleration, axis), run->substep), run->substep);
        kick[axis] = (int32_t)round_off(within(move, TAC_ONE), 32 - TAC_LENGTH_BITS - TAC_KICK_BITS);
    }
}

static void kick_range(void *context, uint32_t begin, uint32_t end)
{
    const tac_deformation *run = context;
    bool even = tac_ambience_is_even(run->world);
    tac_fixed area_per_mass = divide(run->own.area, run->own.mass);
    tac_fixed volume_per_mass = divide(run->own.volume, run->own.mass);
    tac_ambience felt = tac_ambience_at(run->world, run->medium->state.origin);
    for (uint32_t i = begin; i < end; i++) {
        if (!even)
            felt = tac_ambience_at(run->world, add(run->medium->state.origin, present_point(run->medium, i)));
        tac_fixed displaced =
            least(to_fixed_saturated(wide_product(felt.buoyant_density, volume_per_mass)), TAC_WHOLE(100));
        tac_vec3 acceleration = scale(felt.gravity, TAC_ONE - displaced);
        if (felt.form_drag + felt.linear_drag > 0)
            acceleration = add(acceleration, drag_on(run, &felt, i, area_per_mass));
        put_kick(run, slot_of(run->kicks, i), acceleration);
    }
}

void tac_find_kicks(const tac_deformation *run)
{
    memset(run->kicks, 0, (size_t)run->blocks * TAC_BLOCK_LANES * 4 * sizeof *run->kicks);
    if (row_count(run->world, TAC_KIND_FIELD) == 0) {
        put_kick(run, run->kicks, run->world->state.gravity);
        for (uint32_t i = 1; i < run->count; i++)
            memcpy(slot_of(run->kicks, i), run->kicks, 4 * sizeof *run->kicks);
        return;
    }
    if (run->medium->state.type == TAC_MEDIUM_CLOTH)
        sum_normals(run);
    run_parallel(run->world, kick_range, (void *)run, run->count, GRAIN);
}
