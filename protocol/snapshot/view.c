#include "snapshot/view.h"

#include <stdlib.h>

tac_view *tac_view_create(tac_precision precision, uint64_t history)
{
    tac_view *view = malloc(sizeof *view);
    if (view)
        *view = (tac_view){.precision = precision, .history = history};
    return view;
}

static void forget_all(tac_view *view)
{
    for (size_t i = 0; i < view->data.count; i++)
        free(view->data.items[i].kept.texts);
    view->data.count = 0;
    view->bodies.count = 0;
    view->geometry.count = 0;
    view->gained_geometry = false;
    view->first_tick = 0;
}

void tac_view_destroy(tac_view *view)
{
    if (!view)
        return;
    forget_all(view);
    free(view->bodies.items);
    free(view->spare_bodies.items);
    free(view->geometry.items);
    free(view->data.items);
    free(view->spare_data.items);
    free(view);
}

/* Whether every base that the view accepts already includes a change made at this tick. */
static bool is_old_news(const tac_view *view, uint64_t changed)
{
    return changed + view->history <= view->tick;
}

static void carry_lost_body(tac_view *view, tac_view_body body, tac_view_bodies *merged)
{
    view->lost_bodies |= !body.gone;
    if (!body.gone)
        body.changed = view->tick;
    body.gone = true;
    if (!is_old_news(view, body.changed))
        merged->items[merged->count++] = body;
}

static bool update_bodies(tac_view *view, const tac_world *world)
{
    tac_view_bodies merged = view->spare_bodies;
    if (!TAC_LIST_RESERVE(merged, view->bodies.count + tac_world_body_count(world)))
        return false;
    const tac_view_body *known = view->bodies.items;
    size_t next = 0;
    bool whole = true;
    tac_body_info info = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &info); i++) {
        while (next < view->bodies.count && known[next].pose.id < info.id)
            carry_lost_body(view, known[next++], &merged);
        tac_view_body body = {tac_round_pose(&info, view->precision), view->tick, view->tick, false};
        if (next < view->bodies.count && known[next].pose.id == info.id) {
            body.born = known[next].born;
            if (tac_poses_equal(&body.pose, &known[next].pose))
                body.changed = known[next].changed;
            next++;
        } else {
            whole &= tac_view_note_geometry(view, world, info.id);
        }
        view->checksum += tac_hash_pose(&body.pose);
        merged.items[merged.count++] = body;
    }
    while (next < view->bodies.count)
        carry_lost_body(view, known[next++], &merged);

    view->spare_bodies = view->bodies;
    view->spare_bodies.count = 0;
    view->bodies = merged;
    tac_view_settle_geometry(view, world);
    return whole;
}

/* The data of a body that has gone needs no notice of its own. */
static void carry_lost_datum(const tac_view *view, const tac_world *world, tac_view_datum lost,
                             tac_view_data *merged)
{
    tac_datum *datum = &lost.kept.datum;
    if (datum->value.type != TAC_VALUE_NONE)
        lost.changed = view->tick;
    datum->value.type = TAC_VALUE_NONE;
    tac_body_info info = tac_body_info_default();
    bool has_owner =
        datum->owner == TAC_NO_ID || tac_world_find_body(world, (tac_ref){datum->owner, NULL}, &info);
    if (has_owner && !is_old_news(view, lost.changed))
        merged->items[merged->count++] = lost;
    else
        free(lost.kept.texts);
}

/* `known` is what the view held under the same key, or NULL. */
static bool carry_datum(const tac_view *view, const tac_datum *datum, const tac_view_datum *known,
                        tac_view_data *merged)
{
    if (known && tac_values_equal(&known->kept.datum.value, &datum->value)) {
        merged->items[merged->count++] = *known;
        return true;
    }
    if (known)
        free(known->kept.texts);
    tac_view_datum fresh = {.changed = view->tick};
    if (!tac_keep_datum(datum, &fresh.kept))
        return false;
    merged->items[merged->count++] = fresh;
    return true;
}

static bool update_data(tac_view *view, const tac_world *world)
{
    tac_view_data merged = view->spare_data;
    if (!TAC_LIST_RESERVE(merged, view->data.count + tac_world_datum_count(world)))
        return false;
    const tac_view_datum *known = view->data.items;
    size_t next = 0;
    bool whole = true;
    tac_datum datum;
    for (uint32_t i = 0; whole && tac_world_datum_at(world, i, &datum); i++) {
        datum.value = tac_round_value(datum.value);
        view->checksum += tac_hash_datum(&datum);
        int order = 1;
        while (next < view->data.count && (order = tac_compare_data(&known[next].kept.datum, &datum)) < 0)
            carry_lost_datum(view, world, known[next++], &merged);
        whole = carry_datum(view, &datum, order == 0 ? &known[next++] : NULL, &merged);
    }
    while (next < view->data.count)
        carry_lost_datum(view, world, known[next++], &merged);

    view->spare_data = view->data;
    view->spare_data.count = 0;
    view->data = merged;
    return whole;
}

tac_status tac_view_update(tac_view *view, const tac_world *world, uint64_t tick, tac_error *error)
{
    view->tick = tick;
    view->checksum = 0;
    if (view->first_tick == 0)
        view->first_tick = tick;
    if (update_bodies(view, world) && update_data(view, world))
        return TAC_OK;
    forget_all(view);
    return tac_out_of_memory(error);
}

uint64_t tac_view_base(const tac_view *view, uint64_t acknowledged)
{
    bool remembered = acknowledged >= view->first_tick && acknowledged + view->history >= view->tick;
    return remembered ? acknowledged : 0;
}
