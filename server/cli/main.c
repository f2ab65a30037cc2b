#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include <tactus/internal/suggest.h>

#include "subcommands.h"

static const cli_subcommand *const subcommands[] = {
    &cli_serve, &cli_run,  &cli_verify, &cli_inspect, &cli_view, &cli_diff,
    &cli_bots,  &cli_ping, &cli_token,  &cli_import,  NULL,
};

static void print_overview(FILE *stream)
{
    fputs("Usage: tactus SUBCOMMAND [ARGUMENTS]\n\n"
          "A deterministic physics server for multiplayer games.\n\n"
          "Subcommands:\n",
          stream);
    for (size_t i = 0; subcommands[i]; i++)
        fprintf(stream, "  %-8s %s\n", subcommands[i]->name, subcommands[i]->summary);
    fputs("\n\"tactus SUBCOMMAND --help\" lists its flags. \"tactus --version\" prints the version.\n",
          stream);
}

static cli_exit start(const char *name, int count, char **words)
{
    tac_suggestion suggestion = tac_suggest(name);
    for (size_t i = 0; subcommands[i]; i++) {
        if (strcmp(name, subcommands[i]->name) == 0)
            return subcommands[i]->main(subcommands[i], count, words);
        tac_suggestion_offer(&suggestion, subcommands[i]->name);
    }
    tac_suggestion_offer(&suggestion, "--help");
    tac_suggestion_offer(&suggestion, "--version");
    tac_error error;
    tac_fail_unknown(&error, NULL, "subcommand", &suggestion);
    return cli_fail("tactus", &error);
}

static cli_exit dispatch(int count, char **words)
{
    if (count < 1) {
        print_overview(stderr);
        return CLI_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("tactus %s, physics revision %u\n", TAC_VERSION, tac_physics_revision());
        return CLI_SUCCESS;
    }
    if (strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0 && strcmp(words[0], "help") != 0)
        return start(words[0], count - 1, words + 1);
    if (count > 1)
        return start(words[1], 1, (char *[]){"--help", NULL});
    print_overview(stdout);
    return CLI_SUCCESS;
}

/* A replay could otherwise get the log's descriptor, and libuv aborts if it has to close one of the three.
 * They are opened the wrong way round, so that using one fails as before. */
static void fill_standard_descriptors(void)
{
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            (void)open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int count, char **words)
{
    fill_standard_descriptors();

    /* Each message is then one write, which other threads' messages cannot split. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    cli_exit status = dispatch(count - 1, words + 1);
    if (fflush(stdout) != 0 && status == CLI_SUCCESS)
        status = cli_fail_errno("standard output", "cannot write");
    return (int)status;
}
