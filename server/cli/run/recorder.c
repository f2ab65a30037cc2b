#include "run/recorder.h"

#include <errno.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static cli_exit abandon(cli_recorder *recorder)
{
    tac_replay_writer_destroy(recorder->writer);
    recorder->writer = NULL;
    return CLI_BAD_INPUT;
}

/* Flushed each time, so that an interrupted run leaves whole records. */
static cli_exit store(cli_recorder *recorder, tac_status status, const tac_error *error)
{
    if (status != TAC_OK) {
        cli_fail(recorder->path, error);
        return abandon(recorder);
    }
    size_t size = recorder->bytes.size;
    if (fwrite(recorder->bytes.bytes, 1, size, recorder->file) != size || fflush(recorder->file) != 0) {
        cli_fail_errno(recorder->path, "cannot write");
        return abandon(recorder);
    }
    tac_buffer_clear(&recorder->bytes);
    return CLI_SUCCESS;
}

/* The file is emptied only once it is locked, since a server may be recording to it. */
static cli_exit claim(const char *path, int descriptor)
{
    struct stat facts;
    if (fstat(descriptor, &facts) == 0 && !S_ISREG(facts.st_mode))
        return CLI_SUCCESS;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        tac_error error;
        tac_fail(&error, TAC_ERROR_SYSTEM, NULL, "another process is recording to it; name another file");
        return cli_fail(path, &error);
    }
    return ftruncate(descriptor, 0) == 0 ? CLI_SUCCESS : cli_fail_errno(path, "cannot create");
}

cli_exit cli_recorder_open(cli_recorder *recorder, const char *path, const tac_world *world)
{
    *recorder = (cli_recorder){.path = path, .file = fopen(path, "ab")};
    if (!recorder->file)
        return cli_fail_errno(path, "cannot create");
    if (claim(path, fileno(recorder->file)) != CLI_SUCCESS)
        return CLI_BAD_INPUT;

    /* With no date in it, one scene always gives the same file. */
    tac_error error;
    tac_status status = tac_replay_writer_create(NULL, 0, &recorder->bytes, &recorder->writer, &error);
    if (status == TAC_OK)
        status = tac_replay_write_keyframe(recorder->writer, world, NULL, 0, &recorder->bytes, &error);
    return store(recorder, status, &error);
}

void cli_record_command(cli_recorder *recorder, const tac_scene_command *command, const tac_error *refusal)
{
    if (!recorder->writer)
        return;
    const tac_replay_entry entry = {.kind = refusal ? TAC_ENTRY_REFUSED : TAC_ENTRY_APPLIED,
                                    .sequence = command->index,
                                    .asked = command->tick,
                                    .command = &command->command,
                                    .status = refusal ? refusal->status : TAC_OK,
                                    .text = refusal ? refusal->message : NULL};
    tac_replay_add_entry(recorder->writer, &entry);
}

cli_exit cli_record_tick(cli_recorder *recorder, const tac_world *world, bool with_keyframe)
{
    if (!recorder->writer)
        return CLI_SUCCESS;
    tac_error error;
    tac_status status = tac_replay_write_tick(recorder->writer, world, &recorder->bytes, &error);
    if (status == TAC_OK && with_keyframe)
        status = tac_replay_write_keyframe(recorder->writer, world, NULL, 0, &recorder->bytes, &error);
    return store(recorder, status, &error);
}

cli_exit cli_recorder_close(cli_recorder *recorder)
{
    cli_exit status = CLI_SUCCESS;
    tac_error error;
    if (recorder->writer)
        status = store(recorder, tac_replay_write_seal(recorder->writer, &recorder->bytes, &error), &error);
    if (recorder->file && fclose(recorder->file) != 0 && recorder->writer)
        status = cli_fail_errno(recorder->path, "cannot write");
    tac_replay_writer_destroy(recorder->writer);
    tac_buffer_free(&recorder->bytes);
    *recorder = (cli_recorder){0};
    return status;
}
