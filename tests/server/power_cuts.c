/* What a power cut leaves of a room. This program has its own fsync, which notes how much of the replay is
 * safe. */
#include "server/rig.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define FLOOR "{'commands': [" GROUND "]}"

static struct {
    const char *folder;
    off_t safe_size;   /* of the file that was last synced */
    size_t safe_names; /* replays in the folder when that was last synced */
    bool fails;
} disk;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's name is reserved */
int fsync(int descriptor)
{
    struct stat facts;
    assert_int_equal(fstat(descriptor, &facts), 0);
    if (disk.fails) {
        errno = EIO;
        return -1;
    }
    char path[PATH_SIZE];
    if (S_ISDIR(facts.st_mode))
        disk.safe_names = find_replays(disk.folder, path);
    else
        disk.safe_size = facts.st_size;
    return 0;
}

static void start_on_a_new_disk(rig *r)
{
    memset(&disk, 0, sizeof disk);
    disk.folder = r->folder;
    start_durably(r, FLOOR);
}

/* Returns the tick at which the room comes back. */
static uint64_t cut_the_power(rig *r)
{
    const off_t size = disk.safe_size;
    crash(r);
    char path[PATH_SIZE];
    assert_int_equal(find_replays(r->folder, path), disk.safe_names);
    assert_int_equal(truncate(path, size), 0);
    restart(r);
    return r->room->tick;
}

static void it_loses_only_the_ticks_of_the_last_second(void **state)
{
    rig *r = *state;
    start_on_a_new_disk(r);
    run_ticks(r, 179);
    assert_int_equal(cut_the_power(r), 120);
}

static void it_loses_none_if_each_is_synced(void **state)
{
    rig *r = *state;
    r->room_config.sync_every_tick = true;
    start_on_a_new_disk(r);
    run_ticks(r, 7);
    assert_int_equal(cut_the_power(r), 7);
}

static void it_loses_none_after_a_stop(void **state)
{
    rig *r = *state;
    start_on_a_new_disk(r);
    run_ticks(r, 7);
    stop(r);
    assert_int_equal(cut_the_power(r), 7);
    assert_true(verify_recording(r->folder).position.sealed);
}

static void it_loses_neither_a_new_part_nor_its_name(void **state)
{
    rig *r = *state;
    r->room_config.rotate_seconds = 1;
    start_on_a_new_disk(r);
    run_ticks(r, 65);
    assert_int_equal(disk.safe_names, 2);
    assert_int_equal(cut_the_power(r), 60);
}

static void it_loses_three_seconds_at_most_while_a_sync_hangs(void **state)
{
    rig *r = *state;
    start_on_a_new_disk(r);
    r->room->is_syncing = true;
    run_ticks(r, 359);
    r->room->is_syncing = false;
    assert_int_equal(cut_the_power(r), 180);
}

static void a_sync_that_fails_pauses_the_room_until_one_succeeds(void **state)
{
    rig *r = *state;
    start_on_a_new_disk(r);
    caller *c = join(r, "");
    disk.fails = true;
    run_ticks(r, 65);
    assert_int_equal(r->room->tick, 60);
    assert_int_equal(expect(c, TAC_MESSAGE_STATUS).state, TAC_ROOM_PAUSED);
    assert_mentions(log_of(r), "cannot sync the replay");
    disk.fails = false;
    run_ticks(r, 1);
    assert_int_equal(cut_the_power(r), 61);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_loses_only_the_ticks_of_the_last_second),
        RIG_TEST(it_loses_none_if_each_is_synced),
        RIG_TEST(it_loses_none_after_a_stop),
        RIG_TEST(it_loses_neither_a_new_part_nor_its_name),
        RIG_TEST(it_loses_three_seconds_at_most_while_a_sync_hangs),
        RIG_TEST(a_sync_that_fails_pauses_the_room_until_one_succeeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
