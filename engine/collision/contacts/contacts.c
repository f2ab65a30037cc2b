#include "collision/contacts/contacts.h"

#include "collision/broad/colliders.h"
#include "collision/broad/pairs.h"
#include "collision/contacts/clearance.h"
#include "collision/contacts/manifold.h"
#include "collision/contacts/seams.h"
#include "dynamics/sleep.h"

enum { GRAIN = 128 };

/* How many pairs ahead memory is asked for. */
enum { AHEAD = 6 };

typedef struct collide_job {
    const tac_world *world;
    tac_active_pair *pairs;
    tac_tick_scale tick;
    tac_stock stock;
    _Atomic uint32_t parted, waking; /* pairs */
} collide_job;

/* A kinematic shape that turns faster than a contact made ahead of time can follow. */
static bool is_whirling(const tac_collider *shape)
{
    return shape->body_type == TAC_KINEMATIC && shape->swing > shape->core_reach / 8;
}

/* Manifolds lie in no order, and nor do the second shapes of pairs. The last tick shows what this one will
 * need. */
static inline __attribute__((always_inline)) void ask_ahead(const tac_world *world,
                                                            const tac_active_pair *active)
{
    const tac_collider *second = &world->shapes.items[active->shapes[1]];
    prefetch(second, 1);
    if (active->patch_count == 0 && !active->searched)
        return;
    prefetch(second, offsetof(tac_collider, state));
    prefetch(&world->bodies.items[active->bodies[1]], sizeof(tac_body));
    if (active->patch_count > 0)
        prefetch(&world->manifolds.items[active->first_patch], sizeof(tac_manifold));
}

/* Nor do hulls, whose lists can be asked for only once their heads have come. */
static inline __attribute__((always_inline)) void ask_for_hull(const tac_world *world,
                                                               const tac_active_pair *active, bool lists)
{
    const tac_solid *solid = &world->shapes.items[active->shapes[1]].solid;
    if (!active->searched || solid->type != TAC_HULL)
        return;
    const tac_hull *hull = &solid->geometry->hull;
    if (!lists)
        prefetch(hull, offsetof(tac_hull, volume));
    else if (hull->sketch.count > 0)
        prefetch(hull->vertices,
                 (size_t)((const char *)(active->rebuilt ? hull->first_link : (const void *)hull->faces) -
                          (const char *)hull->vertices));
}

static void collide_range(void *context, uint32_t begin, uint32_t end)
{
    collide_job *job = context;
    const tac_world *world = job->world;
    /* Between spaces, a search looks farther ahead than the shapes know. */
    bool trusts_clearance = world->passengers.count == 0;
    uint32_t parted = 0, waking = 0;
    for (tac_active_pair *active = job->pairs + begin; active < job->pairs + end; active++) {
        if (job->pairs + end - active > AHEAD) {
            ask_ahead(world, active + AHEAD);
            ask_for_hull(world, active + AHEAD / 2, false);
            ask_for_hull(world, active + 1, true);
        }
        const tac_collider *a = &world->shapes.items[active->shapes[0]];
        const tac_collider *b = &world->shapes.items[active->shapes[1]];
        bool overlap = bounds_overlap(&a->swept, &b->swept);
        active->rebuilt = active->searched = active->wakes = false;
        active->apart = !overlap && active->patch_count == 0 && !bounds_overlap(&a->fat, &b->fat);
        active->at_risk = overlap && active->grounded && (is_whirling(a) || is_whirling(b));
        if (active->patch_count > 0 ||
            (overlap && !(trusts_clearance && is_still_clear(active, a, b, job->tick))))
            tac_update_manifold(world, active, job->tick, &job->stock);
        parted += active->apart;
        waking += active->wakes;
    }
    atomic_fetch_add_explicit(&job->parted, parted, memory_order_relaxed);
    atomic_fetch_add_explicit(&job->waking, waking, memory_order_relaxed);
}

static void wake_touched(tac_world *world, uint32_t first)
{
    for (uint32_t i = first; i < world->active.count; i++) {
        const tac_active_pair *active = &world->active.items[i];
        for (int side = 0; side < 2 && active->wakes; side++) {
            const tac_body *body = &world->bodies.items[active->bodies[side]];
            if (body->state.asleep && is_dynamic(body))
                tac_wake_island(world, active->bodies[side]);
        }
    }
}

uint64_t tac_contacts_scratch_size(uint64_t shapes, uint64_t pairs)
{
    return shapes + TAC_CACHE_LINE + pairs * sizeof(tac_active_pair);
}

void tac_update_contacts(tac_world *world)
{
    uint32_t sorted = world->active.count;
    uint32_t done = world->parted_pairs = 0;
    do {
        /* Bodies woken in one round bring their own pairs to the next. */
        tac_admit_waiting(world);
        if (done == world->active.count)
            break;
        tac_carver carver = carver_of(&world->scratch);
        collide_job job = {world, world->active.items + done, tac_tick_scale_of(world),
                           .stock.returns = carve(&carver, world->most_patches, sizeof(uint32_t))};
        run_parallel(world, collide_range, &job, world->active.count - done, GRAIN);
        settle_stock(world, &job.stock);
        world->parted_pairs += job.parted;
        if (job.waking > 0)
            wake_touched(world, done);
        done = world->active.count;
    } while (world->waiting.count > 0);
    tac_sort_active(world, sorted);
    tac_drop_ghost_patches(world);
}
