/* What a replay keeps of a room, changed under good checksums. The input is a list of edits to a real one, of
 * three bytes each: two for the place, and the new byte. */
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/program.h"
#include "server/rig.h"

static rig *r;
static tac_buffer ledger;
static tac_world *world;

static void keep_first_keyframe(const char *path)
{
    memory_file file;
    file.bytes = (const uint8_t *)read_file(&r->arena, path, &file.left);
    const tac_replay_source source = memory_source(&file);
    tac_replay_reader *reader = NULL;
    tac_replay_header header;
    tac_replay_item item;
    REQUIRE(tac_replay_reader_create(&source, &reader, NULL) == TAC_OK);
    REQUIRE(tac_replay_read_header(reader, &header, NULL) == TAC_OK &&
            tac_replay_read(reader, &item, NULL) == TAC_OK);
    tac_buffer_append(&ledger, item.room, item.room_size);
    REQUIRE(tac_world_load(item.world, item.world_size, NULL, &world, NULL) == TAC_OK);
    tac_replay_reader_destroy(reader);
}

static void empty_the_folder(void)
{
    for (char path[PATH_SIZE]; find_replays(r->folder, path) > 0;)
        REQUIRE(remove(path) == 0);
}

static void clear_up(void)
{
    free_rig((void **)&r);
    tac_world_destroy(world);
    tac_buffer_free(&ledger);
}

/* The first keyframe of a second part has every kind of note, and the scene. */
static void make_original(void)
{
    REQUIRE(make_rig((void **)&r) == 0 && atexit(clear_up) == 0);
    r->config.log = NULL;
    r->room_config.rotate_seconds = 1;
    start_durably(r, "{'commands': [" GROUND ", {'op': 'spawn', 'name': 'ball', " BALL
                     "}, {'tick': 62, 'op': 'despawn', 'body': 'ball'}]}");
    const char *secret = NULL;
    caller *player = join_resumably(r, "", &secret),
           *backend = join_resumably(r, AS_BACKEND IN_LOCKSTEP, &secret);
    say(backend, "{'type': 'lend', 'name': 'ball', 'to': 2, 'access': 'commands'}");
    say(backend, "{'type': 'lend', 'tick': 61, 'name': 'ball', 'access': 'input'}");
    say(backend, "{'type': 'interest', 'issuer': 2, 'centre': [0, 0, 0], 'radius': 20}");
    say(player, "{'type': 'command', 'tick': 62, 'command': {'op': 'spawn', " BALL "}}");
    run_ticks(r, 59);
    say(player, "{'type': 'input', 'body': 2, 'buttons': 1}");
    run_ticks(r, 1);
    command(player, "{'op': 'nothing'}");
    hang_up(join(r, ""));
    run_ticks(r, 1);
    keep_first_keyframe(r->room->replay_path);
    crash(r);
}

static void write_replay(const tac_buffer *room)
{
    tac_buffer bytes = {0};
    tac_replay_writer *writer = NULL;
    REQUIRE(tac_replay_writer_create(TAC_DEFAULT_ROOM, 0, &bytes, &writer, NULL) == TAC_OK);
    REQUIRE(tac_replay_write_keyframe(writer, world, room->bytes, room->size, &bytes, NULL) == TAC_OK);
    tac_replay_writer_destroy(writer);
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/default-20200101T000000Z.replay", r->folder);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes.bytes, bytes.size, 1, file) == 1 && fclose(file) == 0);
    tac_buffer_free(&bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!r)
        make_original();
    tac_buffer edited = {0};
    tac_buffer_append(&edited, ledger.bytes, ledger.size);
    for (size_t i = 0; i + 3 <= size; i += 3)
        edited.bytes[(size_t)(bytes[i] | bytes[i + 1] << 8) % edited.size] = bytes[i + 2];
    empty_the_folder();
    write_replay(&edited);
    tac_buffer_free(&edited);

    tac_error error;
    tac_status status = tac_hub_add_room(&r->hub, &r->room_config, &r->room, &error);
    REQUIRE(size >= 3 || (status == TAC_OK && r->room->members.count == 2));
    if (status == TAC_OK) {
        tac_room_open(r->room);
        for (int turns = 0; turns < 3 && tac_room_due(r->room) != TAC_NEVER; turns++)
            run_ticks(r, 1);
        verify_recording(r->folder);
    } else {
        require_clear_error(status, &error);
    }
    crash(r);
    return 0;
}
