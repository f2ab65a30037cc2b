/* tactus-import, the program behind `tactus import`. */
#include <sys/stat.h>

#include <tactus/internal/scene.h>

#include "common/scene_file.h"
#include "import/convert.h"
#include "import/output.h"
#include "import/stage.h"

static tac_status check_input(FILE *file, tac_error *error)
{
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0 || !S_ISREG(facts.st_mode))
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "is not a file; name a model or a height map");
    return facts.st_size > 0 ? TAC_OK : tac_fail(error, TAC_ERROR_INVALID, NULL, "is empty; export it again");
}

/* Reads and builds the scene as `tactus run` will. */
static tac_status check_scene(const tac_buffer *bytes, tac_error *error)
{
    if (bytes->failed)
        return tac_out_of_memory(error);
    if (bytes->size > CLI_SCENE_LIMIT)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "makes a scene of more than 1 GiB; import it in parts");
    tac_scene scene;
    tac_world *world = NULL;
    tac_error cause;
    tac_status status = tac_scene_read(bytes->bytes, bytes->size, &scene, &cause);
    if (status == TAC_OK)
        status = tac_scene_build(&scene, NULL, NULL, &world, &cause);
    tac_world_destroy(world);
    tac_scene_free(&scene);
    return status == TAC_OK ? TAC_OK
                            : tac_fail(error, status, NULL, "makes a scene that the engine refuses: %s: %s",
                                       cause.field, cause.message);
}

static tac_status make_scene(const cli_import_options *options, FILE *file, cli_scene_text *text,
                             tac_error *error)
{
    tac_status status = check_input(file, error);
    cli_show_stage("reading");
    if (status == TAC_OK)
        status = options->source == CLI_MODEL ? cli_convert_model(options, text, error)
                                              : cli_convert_height_map(options, file, text, error);
    cli_show_stage("checking the scene");
    if (status == TAC_OK)
        status = check_scene(&text->bytes, error);
    cli_show_stage(NULL);
    return status;
}

static cli_exit import(const cli_import_options *options)
{
    FILE *file = fopen(options->path, "rb");
    if (!file)
        return cli_fail_errno(options->path, "cannot open");
    cli_scene_text text = {0};
    tac_error error;
    cli_exit status = cli_check_output(options->output, options->path);
    if (status == CLI_SUCCESS && make_scene(options, file, &text, &error) != TAC_OK)
        status = cli_fail(options->path, &error);
    fclose(file);
    if (status == CLI_SUCCESS)
        status = cli_write_output(options->output, &text.bytes);
    if (status == CLI_SUCCESS) {
        cli_print_text(stderr, options->path);
        fprintf(stderr, ": %s\n", text.summary);
    }
    tac_buffer_free(&text.bytes);
    return status;
}

int main(int count, char **words)
{
    cli_import_options options;
    cli_exit status = CLI_SUCCESS;
    if (cli_parse_import(count - 1, words + 1, &options, &status))
        status = import(&options);
    if (fflush(stdout) != 0 && status == CLI_SUCCESS)
        status = cli_fail_errno("standard output", "cannot write");
    return (int)status;
}
