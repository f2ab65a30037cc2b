#include "snapshot/send/view.h"

#include <stdlib.h>

/* The data of a body that has gone needs no notice of its own. */
static void carry_lost_datum(tac_view *view, const tac_world *world, tac_view_datum lost,
                             tac_view_data *merged)
{
    tac_datum *datum = &lost.kept.datum;
    if (datum->value.type != TAC_VALUE_NONE)
        view->data_changed = lost.changed = view->tick;
    datum->value.type = TAC_VALUE_NONE;
    tac_body_info info = tac_body_info_default();
    bool has_owner =
        datum->owner == TAC_NO_ID || tac_world_find_body(world, (tac_ref){datum->owner, NULL}, &info);
    if (has_owner && tac_view_remembers(view, lost.changed))
        merged->items[merged->count++] = lost;
    else
        free(lost.kept.texts);
}

/* `known` is what the view held under the same key, or NULL. */
static bool carry_datum(tac_view *view, const tac_datum *datum, const tac_view_datum *known,
                        tac_view_data *merged)
{
    if (known && tac_values_equal(&known->kept.datum.value, &datum->value)) {
        merged->items[merged->count++] = *known;
        return true;
    }
    if (known)
        free(known->kept.texts);
    view->data_changed = view->tick;
    tac_view_datum fresh = {.changed = view->tick};
    if (!tac_keep_datum(datum, &fresh.kept))
        return false;
    merged->items[merged->count++] = fresh;
    return true;
}

static void add_hash(tac_view *view, const tac_datum *datum)
{
    size_t place = TAC_SEARCH_BY_ID(view->bodies, datum->owner);
    if (datum->owner == TAC_NO_ID)
        view->world_data_hash += tac_hash_datum(datum);
    else if (place < view->bodies.count)
        view->bodies.items[place].data_hash += tac_hash_datum(datum);
}

bool tac_view_read_data(tac_view *view, const tac_world *world)
{
    tac_view_data merged = view->spare_data;
    if (!TAC_LIST_RESERVE(merged, view->data.count + tac_world_datum_count(world)))
        return false;
    const tac_view_datum *known = view->data.items;
    size_t next = 0;
    bool whole = true;
    tac_datum datum;
    view->world_data_hash = 0;
    for (uint32_t i = 0; whole && tac_world_datum_at(world, i, &datum); i++) {
        datum.value = tac_round_value(datum.value);
        add_hash(view, &datum);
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
