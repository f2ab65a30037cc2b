/* Going through a world's objects of one kind. */
#pragma once

#include "state/table.h"

typedef void tac_object_visitor(void *context, const void *object);

/* In the order of their keys, except that contacts and meetings come in no order. Allocates nothing. */
void tac_visit_objects(const tac_world *world, tac_kind_number kind, tac_object_visitor *visit,
                       void *context);

typedef TAC_ARRAY(const void *) tac_objects;

/* All in the order of their keys. The list's memory is the world's host's, and is reused. */
bool tac_list_objects(const tac_world *world, tac_kind_number kind, tac_objects *list);

static inline bool key_before(const tac_pair_key *a, const tac_pair_key *b)
{
    if (a->body_a != b->body_a)
        return a->body_a < b->body_a;
    if (a->body_b != b->body_b)
        return a->body_b < b->body_b;
    return a->shape_a != b->shape_a ? a->shape_a < b->shape_a : a->shape_b < b->shape_b;
}

/* For things that may have the same key, and are then told apart by a number. */
static inline bool numbered_key_before(const tac_pair_key *a, uint32_t a_number, const tac_pair_key *b,
                                       uint32_t b_number)
{
    return key_before(a, b) || (!key_before(b, a) && a_number < b_number);
}

static inline bool meeting_before(const tac_meeting_state *a, const tac_meeting_state *b)
{
    return numbered_key_before(&a->key, a->type, &b->key, b->type);
}
