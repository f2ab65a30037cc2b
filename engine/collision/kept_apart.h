/* Shapes whose channels block each other, and which yet pass through each other. This can change while both
 * stand still, so such shapes are paired as any others, and only their contacts are withheld. */
#pragma once

#include "joints/store.h"

/* A body that stands in a portal is on both of its sides. */
static inline bool share_a_space(const tac_body_state *a, const tac_body_state *b)
{
    if (a->space == b->space)
        return true;
    const tac_body_state *inner = a->space != TAC_NO_ID ? a : b;
    const tac_body_state *outer = a->space != TAC_NO_ID ? b : a;
    return outer->space == TAC_NO_ID && outer->id != inner->space &&
           (inner->doorway == inner->space || outer->doorway == inner->space);
}

/* A character's whole capsule is for moving bodies. Against the rest it has a shorter one, over its legs. */
enum { TAC_WHOLE_CAPSULE = 0, TAC_TRUNK = 1 };

static inline bool is_wrong_capsule(const tac_body *body, const tac_collider *shape, const tac_body *other)
{
    return body->state.has_legs && shape->state.index == (is_dynamic(other) ? TAC_TRUNK : TAC_WHOLE_CAPSULE);
}

static inline bool are_kept_apart(const tac_world *world, const tac_collider *a, const tac_collider *b)
{
    const tac_body *first = &world->bodies.items[a->body];
    const tac_body *second = &world->bodies.items[b->body];
    return !share_a_space(&first->state, &second->state) || is_wrong_capsule(first, a, second) ||
           is_wrong_capsule(second, b, first) ||
           (first->first_joint != TAC_NONE && second->first_joint != TAC_NONE &&
            tac_joint_parts(world, a->body, b->body));
}
