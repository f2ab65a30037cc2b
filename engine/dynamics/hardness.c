/* A heavy body that meets a light one simply moves it. The trouble begins only where the light one is
 * trapped: held by a joint or a lock, or backed by a row of bodies that ends on something that will not give.
 */
#include "dynamics/hardness.h"

#include "collision/contacts/manifold.h"
#include "dynamics/pushes.h"
#include "joints/store.h"

/* A row of more bodies than this is taken to end on something. */
enum { LONGEST_ROW = 5 };

/* A contact backs a body if it is within 45 degrees of straight ahead. */
#define AHEAD TAC_FRACTION(7, 10)

bool tac_outweighs(const tac_world *world, const tac_body *heavy, const tac_body *light)
{
    return heavy->state.mass > light->state.mass &&
           widen(heavy->state.mass) >= wide_product(light->state.mass, world->state.hard_mass_ratio);
}

static bool meet_fast(const tac_world *world, const tac_body *a, const tac_body *b)
{
    tac_vec3 closing = subtract(a->state.velocity, b->state.velocity);
    return largest_part(closing) > world->state.hard_speed / 2 &&
           !is_shorter(closing, world->state.hard_speed);
}

static bool is_held(const tac_body *body)
{
    return body->first_joint != TAC_NONE || (body->state.locks & TAC_LINEAR_AXES) != 0;
}

/* Whether a light body cannot get out of the way of a push from `heavy`. */
static bool is_trapped(const tac_world *world, const tac_body *heavy, const tac_body *light, tac_vec3 push,
                       int row)
{
    if (!is_dynamic(light) || is_held(light) || !tac_outweighs(world, heavy, light) || row == LONGEST_ROW)
        return true;
    TAC_EACH_SHAPE (shape, world, light)
        TAC_EACH_PAIR (slot, world, shape) {
            const tac_pair *pair = &world->pairs.items[slot];
            bool is_first = pair->shapes[0] == shape;
            const tac_body *next = &world->bodies.items[world->shapes.items[pair->shapes[is_first]].body];
            TAC_EACH_PATCH (patch, world, pair->first_patch) {
                tac_fixed ahead = dot(push, from_lanes(world->manifolds.items[patch].contact.normal));
                if ((is_first ? ahead : -ahead) > AHEAD && is_trapped(world, heavy, next, push, row + 1))
                    return true;
            }
        }
    return false;
}

bool tac_is_hard_contact(const tac_world *world, const tac_active_pair *active)
{
    const tac_body *a = &world->bodies.items[active->bodies[0]];
    const tac_body *b = &world->bodies.items[active->bodies[1]];
    if (meet_fast(world, a, b))
        return true;
    bool is_a_heavy = tac_outweighs(world, a, b);
    if (!is_a_heavy && !tac_outweighs(world, b, a))
        return false;
    tac_vec3 normal = from_lanes(world->manifolds.items[active->first_patch].contact.normal);
    return is_a_heavy ? is_trapped(world, a, b, normal, 0) : is_trapped(world, b, a, negate(normal), 0);
}

static bool has_other_link(const tac_world *world, uint32_t body, uint32_t joint)
{
    TAC_EACH_JOINT (slot, world, body)
        if (slot != joint)
            return true;
    TAC_EACH_SHAPE (shape, world, &world->bodies.items[body])
        TAC_EACH_PAIR (slot, world, shape)
            if (world->pairs.items[slot].first_patch != TAC_NONE)
                return true;
    return (world->bodies.items[body].state.locks & TAC_LINEAR_AXES) != 0;
}

bool tac_is_hard_joint(const tac_world *world, uint32_t slot)
{
    const uint32_t *ends = world->joints.items[slot].bodies;
    for (int side = 0; side < 2; side++) {
        const tac_body *light = &world->bodies.items[ends[side]];
        bool bears_a_wheel = world->pushes.count > 0 && push_on(world, light)->overloaded;
        if ((bears_a_wheel || tac_outweighs(world, &world->bodies.items[ends[!side]], light)) &&
            has_other_link(world, ends[side], slot))
            return true;
    }
    return meet_fast(world, &world->bodies.items[ends[0]], &world->bodies.items[ends[1]]);
}
