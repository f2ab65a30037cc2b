#include "engine/support/twins.h"

#include <stdlib.h>
#include <string.h>

#include "media/medium.h"

static void backwards_for(void *context, tac_task *task, void *job, uint32_t count, uint32_t grain)
{
    (void)context;
    for (uint32_t end = count, begin = 0; end > 0; end = begin) {
        begin = end - 1 - random_below(end < grain ? end : grain);
        task(job, begin, end);
    }
}

static tac_world *reloaded(tac_world *world)
{
    size_t size = tac_world_save(world, NULL, 0);
    void *bytes = malloc(size);
    tac_error error;
    tac_world_save(world, bytes, size);
    tac_world_destroy(world);
    tac_status status = tac_world_load(bytes, size, NULL, &world, &error);
    free(bytes);
    assert_ok(status, &error);
    return world;
}

void assert_same_every_way(void (*build)(tac_world *world), uint32_t ticks)
{
    tac_host hosts[4] = {tac_host_default(), tac_host_default(), tac_host_default(), tac_host_default()};
    hosts[1].portable = true;
    hosts[2].parallel_for = backwards_for;
    hosts[3].no_avx512 = true;
    tac_world *worlds[COUNT(hosts)];
    for (uint32_t i = 0; i < COUNT(hosts); i++) {
        worlds[i] = hosted_world(tac_settings_default(), &hosts[i]);
        build(worlds[i]);
    }
    tac_error error;
    tac_world *copies[2] = {load(save(worlds[0])), empty_world()};
    const saved_world start = save(worlds[0]);
    tac_world *saved = NULL;
    assert_ok(tac_world_load(start.bytes, start.size, NULL, &saved, &error), &error);
    enum { BORROWED_SIZE = 8 << 20 };
    const tac_borrowed borrowed = {until_test_ends(malloc(BORROWED_SIZE), free), BORROWED_SIZE};
    memset(borrowed.bytes, 0xA5, borrowed.size);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        in_case("tick %u", tick);
        saved = reloaded(saved);
        assert_ok(tac_world_step_in(saved, borrowed, &error), &error);
        assert_ok(tac_world_copy(copies[!(tick % 2)], copies[tick % 2], &error), &error);
        step(copies[!(tick % 2)], 1);
        for (uint32_t i = 0; i < COUNT(hosts); i++) {
            step(worlds[i], 1);
            assert_that(tac_world_checksum(worlds[i]) == tac_world_checksum(saved));
        }
        assert_that(tac_world_checksum(copies[!(tick % 2)]) == tac_world_checksum(saved));
    }
    tac_world_destroy(saved);
}

void assert_loads(const tac_world *world)
{
    assert_same_state(world, load(save(world)));
}

void assert_spoilt_medium_is_refused(tac_world *world, const char *field)
{
    const tac_medium medium = tac_medium_at(world, 0);
    tac_commit_medium(world, &medium, true);
    const saved_world saved = save(world);
    tac_world *loaded = NULL;
    tac_error error;
    assert_int_equal(tac_world_load(saved.bytes, saved.size, NULL, &loaded, &error), TAC_ERROR_DAMAGED);
    assert_that(strlen(error.field) >= strlen(field));
    assert_string_equal(error.field + strlen(error.field) - strlen(field), field);
}
