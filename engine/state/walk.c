#include "state/walk.h"

#include "base/sort.h"
#include "state/rows.h"

/* For an array whose items begin with their state. */
#define VISIT_EACH(array) visit_each((array).items, (array).count, sizeof((array).items[0]), visit, context)

static void visit_each(const void *items, uint32_t count, size_t size, tac_object_visitor *visit,
                       void *context)
{
    for (uint32_t i = 0; i < count; i++)
        visit(context, (const char *)items + i * size);
}

void tac_visit_objects(const tac_world *world, tac_kind_number kind, tac_object_visitor *visit, void *context)
{
    switch (kind) {
    case TAC_KIND_WORLD:
        visit(context, &world->state);
        break;
    case TAC_KIND_GEOMETRY:
        VISIT_EACH(world->geometries);
        break;
    case TAC_KIND_GEOMETRY_NAME:
        VISIT_EACH(world->geometry_names);
        break;
    case TAC_KIND_MATERIAL:
        VISIT_EACH(world->materials);
        break;
    case TAC_KIND_CHANNEL:
        VISIT_EACH(world->channels);
        break;
    case TAC_KIND_PROFILE:
        VISIT_EACH(world->profiles);
        break;
    case TAC_KIND_BODY:
        for (uint32_t i = 0; i < world->by_id.count; i++)
            visit(context, &world->bodies.items[world->by_id.items[i]].state);
        break;
    case TAC_KIND_SHAPE:
        for (uint32_t i = 0; i < world->by_id.count; i++)
            TAC_EACH_SHAPE (shape, world, &world->bodies.items[world->by_id.items[i]])
                visit(context, &world->shapes.items[shape].state);
        break;
    case TAC_KIND_DATUM:
        VISIT_EACH(world->data);
        break;
    case TAC_KIND_CONTACT:
        for (uint32_t i = 0; i < world->manifolds.count; i++)
            if (world->manifolds.items[i].contact.point_count > 0)
                visit(context, &world->manifolds.items[i].contact);
        break;
    case TAC_KIND_MEETING:
        for (uint32_t i = 0; i < world->meetings.count; i++)
            if (world->meetings.items[i].state.type != 0)
                visit(context, &world->meetings.items[i].state);
        break;
    case TAC_KIND_JOINT:
    case TAC_KIND_JOINT_IMPULSE:
        for (uint32_t i = 0; i < joint_count(world); i++) {
            const tac_joint *joint = &world->joints.items[world->joints_by_id.items[i]];
            visit(context, kind == TAC_KIND_JOINT ? (const void *)&joint->state : &joint->impulse);
        }
        break;
    default:
        for (uint32_t i = 0; i < row_count(world, kind); i++)
            visit(context, tac_row_at(world, kind, i));
        break;
    }
}

static void count_object(void *context, const void *object)
{
    (void)object;
    ++*(uint64_t *)context;
}

static void list_object(void *context, const void *object)
{
    TAC_PUSH(*(tac_objects *)context, object);
}

static bool contact_before(const void *a, const void *b)
{
    const tac_contact_state *first = *(const void *const *)a;
    const tac_contact_state *second = *(const void *const *)b;
    return numbered_key_before(&first->key, first->patch, &second->key, second->patch);
}

static bool listed_meeting_before(const void *a, const void *b)
{
    return meeting_before(*(const void *const *)a, *(const void *const *)b);
}

bool tac_list_objects(const tac_world *world, tac_kind_number kind, tac_objects *list)
{
    uint64_t count = 0;
    tac_visit_objects(world, kind, count_object, &count);
    list->count = 0;
    if (!TAC_RESERVE(&world->host, *list, count + count / 2 + 1))
        return false;
    tac_visit_objects(world, kind, list_object, list);
    if (kind == TAC_KIND_CONTACT)
        sort_items(list->items, list->count, sizeof list->items[0], list->items + list->count,
                   contact_before);
    if (kind == TAC_KIND_MEETING)
        sort_items(list->items, list->count, sizeof list->items[0], list->items + list->count,
                   listed_meeting_before);
    return true;
}
