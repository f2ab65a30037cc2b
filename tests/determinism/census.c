#include "census.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static tac_fixed rough_product(tac_fixed a, tac_fixed b)
{
    return (a / 65536) * (b / 65536);
}

static bool are_far_apart(tac_quat a, tac_quat b)
{
    tac_fixed half_angle_cosine =
        rough_product(a.x, b.x) + rough_product(a.y, b.y) + rough_product(a.z, b.z) + rough_product(a.w, b.w);
    return llabs(half_angle_cosine) < TAC_FRACTION(966, 1000);
}

static void count_once(uint32_t *count, bool *counted, bool happened)
{
    *count += happened && !*counted;
    *counted = *counted || happened;
}

static void observe(census_counts *counts, census_entry *entry, const tac_body_info *body)
{
    if (entry->seen) {
        count_once(&counts->struck, &entry->struck, body->velocity.y > entry->rising_speed + TAC_ONE / 4);
        count_once(&counts->turned, &entry->turned, are_far_apart(entry->first_rotation, body->rotation));
        counts->fell_asleep += body->asleep && !entry->asleep;
        counts->woke += !body->asleep && entry->asleep;
    } else {
        entry->seen = true;
        entry->first_rotation = body->rotation;
    }
    entry->asleep = body->asleep;
    entry->rising_speed = body->velocity.y;
}

void census_take(scene_census *census, const tac_world *world)
{
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++) {
        if (body.type == TAC_DYNAMIC && tac_id_issuer(body.id) != TAC_MAX_ISSUER &&
            tac_id_counter(body.id) < CENSUS_CAPACITY)
            observe(&census->counts, &census->bodies[tac_id_counter(body.id)], &body);
    }
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++) {
        census->counts.entered += event.type == TAC_EVENT_TRIGGER_ENTER;
        census->counts.hit += event.type == TAC_EVENT_CONTACT_HIT;
        census->counts.broken += event.type == TAC_EVENT_JOINT_BROKEN;
        census->counts.fractured += event.type == TAC_EVENT_FRACTURED;
        census->counts.boarded += event.type == TAC_EVENT_SPACE_ENTER;
        census->counts.left_world += event.type == TAC_EVENT_LEFT_WORLD;
    }
}

static bool reaches(const char *scene_name, const char *what, uint32_t count, uint32_t least)
{
    if (count < least)
        fprintf(stderr, "%s is too quiet: %s is %" PRIu32 ", under %" PRIu32 "\n", scene_name, what, count,
                least);
    return count >= least;
}

bool census_reaches(const census_counts *counts, const census_counts *least, const char *scene_name)
{
    bool lively = true;
#define CHECK_COUNT(name) lively = reaches(scene_name, #name, counts->name, least->name) && lively;
    CENSUS_COUNTS(CHECK_COUNT)
#undef CHECK_COUNT
    return lively;
}
