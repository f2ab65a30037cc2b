/* The replay file of `run --record`. A zeroed recorder records nothing; calls that fail print why. */
#pragma once

#include <tactus/internal/replay.h>
#include <tactus/internal/scene.h>

#include "terminal/report.h"

typedef struct cli_recorder {
    const char *path;
    FILE *file;
    tac_replay_writer *writer;
    tac_buffer bytes;
} cli_recorder;

cli_exit cli_recorder_open(cli_recorder *recorder, const char *path, const tac_world *world);

/* `refusal` is NULL for a command that was applied. */
void cli_record_command(cli_recorder *recorder, const tac_scene_command *command, const tac_error *refusal);
cli_exit cli_record_tick(cli_recorder *recorder, const tac_world *world, bool with_keyframe);

/* Seals the replay, unless writing has failed, and frees everything. */
cli_exit cli_recorder_close(cli_recorder *recorder);
