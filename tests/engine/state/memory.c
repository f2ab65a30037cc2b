/* What a world asks of its allocator, and what it does when the answer is no. */
#include <stdlib.h>

#include <tactus/internal/world.h>

#include "engine/support/worlds.h"

typedef struct ledger {
    uint32_t calls, blocks;
    uint32_t failing_call; /* counted from 1; 0 for none */
} ledger;

/* Always moves a block, and fills what is new with noise, so that nothing can lean on either. */
static void *counted_reallocate(void *context, void *memory, size_t size)
{
    typedef union header {
        size_t size;
        max_align_t alignment;
    } header;
    ledger *book = context;
    header *old = memory ? (header *)memory - 1 : NULL;
    header *made = NULL;
    if (size > 0) {
        if (++book->calls == book->failing_call)
            return NULL;
        made = malloc(sizeof *made + size);
        assert_that(made);
        made->size = size;
        memset(made + 1, (int)(0x55 + book->calls), size);
        if (old)
            memcpy(made + 1, memory, old->size < size ? old->size : size);
        book->blocks++;
    }
    book->blocks -= old != NULL;
    free(old);
    return made ? made + 1 : NULL;
}

static tac_host host_with(ledger *book)
{
    tac_host host = tac_host_default();
    host.reallocate = counted_reallocate;
    host.memory_context = book;
    return host;
}

enum { ROUNDS = 12 };

/* One call of a script that makes every array grow. `source` is a world to copy. */
static tac_status play(tac_world *world, uint32_t turn, const tac_world *source)
{
    const uint32_t round = turn / 3;
    if (turn % 3 == 2)
        return round == 1 ? tac_world_copy(world, source, NULL) : tac_world_step(world, NULL);
    char name[300] = {0};
    memset(name, 'A' + (int)turn, sizeof name - 1);
    const tac_shape shapes[] = {cube(1), sphere(0.7), placed(capsule(0.3, 1), V(1, 0, 0), V(1, 0, 0))};
    tac_id id = tac_make_id(1, 1 + turn);
    const tac_command commands[] = {
        spawn_command(shapes, 3, (body_plan){.id = id, .name = name, .at = V(0.8L * round, turn % 3, 0)}),
        spawn_command(shapes, 1, (body_plan){.type = TAC_STATIC, .at = V(round, 0, turn % 3)}),
        force_command(id, V(1, 2, 3), 100), data_command(id, name + 250, text_value(name + 100))};
    tac_command batch = batch_command(commands, COUNT(commands));
    return tac_world_apply(world, &batch, NULL, NULL);
}

/* Tries again whatever fails, and returns how many calls did. It stops a round after a failure. */
static uint32_t play_through(tac_world *world, const tac_world *source, const uint64_t checksums[3 * ROUNDS])
{
    uint32_t failures = 0;
    for (uint32_t turn = 0, last = 3 * ROUNDS - 1; turn <= last; turn++) {
        uint64_t before = tac_world_checksum(world);
        tac_status status = play(world, turn, source);
        if (status != TAC_OK) {
            assert_that(status == TAC_ERROR_MEMORY);
            assert_that(tac_world_checksum(world) == before && tac_world_recompute_checksum(world) == before);
            assert_that(play(world, turn, source) == TAC_OK);
            failures++;
            last = turn + 3 < last ? turn + 3 : last;
        }
        assert_that(tac_world_checksum(world) == checksums[turn]);
    }
    return failures;
}

TEST(a_failure_of_any_allocation_changes_nothing_and_leaks_nothing)
{
    tac_world *source = busy_world();
    spawn_stack(source, 30, 0.25, 0.6); /* so that a copy of it needs more room */
    step(source, 1);
    tac_world *expected = empty_world();
    uint64_t checksums[3 * ROUNDS];
    for (uint32_t turn = 0; turn < 3 * ROUNDS; turn++) {
        assert_that(play(expected, turn, source) == TAC_OK);
        checksums[turn] = tac_world_checksum(expected);
    }

    ledger book = {0};
    tac_host host = host_with(&book);
    do {
        book = (ledger){.failing_call = book.failing_call + 1};
        in_case("call %u failing", book.failing_call);
        tac_world *world = NULL;
        if (tac_world_create(NULL, &host, &world, NULL) == TAC_OK) {
            uint32_t failures = play_through(world, source, checksums);
            assert_that(failures == (book.calls >= book.failing_call));
        }
        tac_world_destroy(world);
        assert_that(book.blocks == 0);
    } while (book.calls >= book.failing_call);
    assert_above(book.calls, 50);
}

TEST(loading_saving_and_comparing_report_a_failure_of_any_allocation)
{
    const tac_world *original = busy_world();
    saved_world saved = save(original);
    ledger book = {0};
    tac_host host = host_with(&book);
    do {
        book = (ledger){.failing_call = book.failing_call + 1};
        in_case("call %u failing", book.failing_call);
        tac_world *world = NULL;
        tac_status status = tac_world_load(saved.bytes, saved.size, &host, &world, NULL);
        assert_that((status == TAC_OK) == (world != NULL));
        if (status == TAC_OK)
            status = tac_world_save(world, NULL, 0) == 0 ? TAC_ERROR_MEMORY
                                                         : tac_world_diff(world, original, NULL);
        assert_that(status == (book.calls >= book.failing_call ? TAC_ERROR_MEMORY : TAC_OK));
        tac_world_destroy(world);
        assert_that(book.blocks == 0);
    } while (book.calls >= book.failing_call);
    assert_above(book.calls, 20);
}

static tac_world *counted_world(ledger **book)
{
    *book = until_test_ends(calloc(1, sizeof **book), free);
    tac_host host = host_with(*book);
    return hosted_world(tac_settings_default(), &host);
}

/* A stack that sleeps and is woken, a ball that keeps bouncing, and a body and a text that come and go. */
static void play_a_second(tac_world *world, tac_id stack)
{
    apply(world, force_command(stack, V(1, 0, 0), 2));
    tac_id visitor = SPAWN(world, cube(1), .name = "visitor", .at = V(9, 0.5, 0));
    for (int tick = 0; tick < 60; tick++) {
        apply(world, data_command(visitor, "status", text_value("a text that is replaced each tick")));
        step(world, 1);
    }
    apply(world, command_on(TAC_DESPAWN, visitor));
}

TEST(a_world_in_steady_state_allocates_nothing_even_to_roll_back)
{
    ledger *book = NULL;
    ledger *spare_book = NULL;
    tac_world *world = counted_world(&book);
    tac_world *spare = counted_world(&spare_book);
    SPAWN(world, plane(), .type = TAC_STATIC);
    SPAWN(world, with_restitution(sphere(0.5), 1), .at = V(-5, 2, 0));
    tac_id stack = spawn_stack(world, 5, 1, 0.6);
    for (int second = 0; second < 20; second++) {
        if (second == 5)
            book->calls = spare_book->calls = 0;
        assert_int_equal(tac_world_copy(spare, world, NULL), TAC_OK);
        step(world, 3);
        assert_int_equal(tac_world_copy(world, spare, NULL), TAC_OK);
        play_a_second(world, stack);
    }
    assert_int_equal(book->calls + spare_book->calls, 0);
}

TEST(a_step_works_in_borrowed_memory_only_if_all_of_it_fits)
{
    static char memory[1 << 20], untouched[sizeof memory];
    tac_world *own = grounded_world(tac_settings_default()),
              *borrower = grounded_world(tac_settings_default());
    for (int i = 0; i < 6; i++) {
        SPAWN(own, cube(1), .at = V(0, 0.5 + i, 0));
        SPAWN(borrower, cube(1), .at = V(0, 0.5 + i, 0));
    }
    memset(untouched, 0xA5, sizeof untouched);
    for (size_t size = 1024; size <= sizeof memory; size *= 1024) {
        memcpy(memory, untouched, sizeof memory);
        step(own, 1);
        assert_that(tac_world_step_in(borrower, (tac_borrowed){memory, size}, NULL) == TAC_OK);
        assert_that((memcmp(memory, untouched, sizeof memory) == 0) == (size < sizeof memory));
        assert_same_state(own, borrower);
    }
}
