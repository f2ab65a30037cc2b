/* Usage: make_seeds SCENE...
 * Writes each fuzz target's first inputs into the folder of its name, under the working directory. */
#include "fuzz/fuzz.h"

#include <tactus/internal/codec.h>
#include <tactus/internal/evidence.h>

#include "protocol/replay_tools.h"

enum { LARGEST_SCENE = 1 << 16, TICKS = 80, NOISE_SEEDS = 16, NOISE_SIZE = 1024 };

static int scene_number;

/* Empties the buffer. */
static void write_seed(const char *target, uint32_t number, tac_buffer *seed)
{
    char path[64];
    snprintf(path, sizeof path, "%s/%u", target, 1000U * (uint32_t)scene_number + number);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && !seed->failed);
    REQUIRE(fwrite(seed->bytes, 1, seed->size, file) == seed->size);
    REQUIRE(fclose(file) == 0);
    tac_buffer_free(seed);
}

static void write_commands(const tac_scene *scene)
{
    for (uint32_t i = 0; i < 2 * scene->command_count; i++) {
        tac_buffer seed = {0};
        const tac_command *command = &scene->commands[i / 2].command;
        REQUIRE(tac_record_encode(&seed, tac_command_schema(), command, i % 2 ? TAC_COMPACT : TAC_PLAIN,
                                  NULL) == TAC_OK);
        write_seed("command", i, &seed);
    }
}

static void write_worlds(const tac_scene *scene)
{
    tac_world *world = NULL;
    REQUIRE(tac_scene_build(scene, NULL, NULL, &world, NULL) == TAC_OK);
    for (uint32_t tick = 0; tick <= TICKS; tick++) {
        if (tick % 16 == 0) {
            tac_buffer seed = {0};
            tac_buffer_append_world(&seed, world);
            write_seed("saved_world", tick, &seed);
        }
        REQUIRE(tac_scene_apply_due(scene, world, NULL, NULL) == TAC_OK);
        REQUIRE(tac_world_step(world, NULL) == TAC_OK);
    }
    tac_world_destroy(world);
}

static void write_replays(const tac_scene *scene)
{
    for (uint32_t ticks = 2; ticks <= TICKS; ticks *= 4) {
        tac_buffer replay = {0};
        tac_buffer unwrapped = {0};
        REQUIRE(record_scene(scene, ticks, ticks, &replay) == TAC_OK);
        unwrap_replay(&replay, &unwrapped);
        write_seed("replay", ticks, &replay);
        write_seed("replay", ticks + 1, &unwrapped);
    }
}

/* The key is no true pair, which matters to neither parser. */
static void write_signed_part(void)
{
    const tac_signing_key key = {{1}};
    const uint8_t follows[TAC_CHAIN_SIZE] = {0};
    tac_world *world = NULL;
    tac_replay_writer *writer = NULL;
    tac_buffer replay = {0}, seed = {0};
    char receipt[TAC_RECEIPT_TEXT_SIZE];
    REQUIRE(tac_world_create(NULL, NULL, &world, NULL) == TAC_OK);
    REQUIRE(tac_replay_writer_create_part("yard", 1, follows, &replay, &writer, NULL) == TAC_OK);
    tac_replay_write_keyframe(writer, world, NULL, 0, &replay, NULL);
    tac_replay_write_receipt(writer, &key, &replay, receipt, NULL);
    REQUIRE(tac_replay_write_signed_seal(writer, &key, true, &replay, NULL) == TAC_OK);
    unwrap_replay(&replay, &seed);
    write_seed("replay", 0, &seed);
    tac_buffer_append(&seed, receipt, strlen(receipt));
    write_seed("receipt", 0, &seed);
    tac_buffer_free(&replay);
    tac_replay_writer_destroy(writer);
    tac_world_destroy(world);
}

/* Every input means something to the engine's target, so noise is as good a start as any. */
static void write_noise(void)
{
    uint64_t state = 1;
    for (uint32_t i = 0; i < NOISE_SEEDS; i++) {
        tac_buffer seed = {0};
        while (seed.size < NOISE_SIZE) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            tac_buffer_append(&seed, &(uint8_t){(uint8_t)(state >> 56)}, 1);
        }
        write_seed("engine", i, &seed);
    }
}

static void write_seeds_of(const char *path)
{
    FILE *file = fopen(path, "rb");
    tac_buffer text = {0};
    REQUIRE(file && tac_buffer_reserve(&text, LARGEST_SCENE));
    text.size = fread(text.bytes, 1, LARGEST_SCENE, file);
    fclose(file);
    tac_scene scene;
    REQUIRE(tac_scene_read(text.bytes, text.size, &scene, NULL) == TAC_OK);
    write_commands(&scene);
    write_worlds(&scene);
    write_replays(&scene);
    write_seed("scene", 0, &text);
    tac_scene_free(&scene);
}

int main(int count, char **words)
{
    write_noise();
    write_signed_part();
    for (; scene_number + 1 < count; scene_number++)
        write_seeds_of(words[scene_number + 1]);
    return 0;
}
