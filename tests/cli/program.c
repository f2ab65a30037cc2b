#include "cli/program.h"

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 32, LONGEST_PATH = 4096 };

extern char **environ;

static void redirect(posix_spawn_file_actions_t *actions, int descriptor, const char *path)
{
    int mode = descriptor == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC;
    assert_int_equal(posix_spawn_file_actions_addopen(actions, descriptor, path, mode, 0600), 0);
}

outcome run_tactus(tac_arena *arena, const char *arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, STDIN_FILENO, "/dev/null");
    redirect(&actions, STDOUT_FILENO, "stdout");
    redirect(&actions, STDERR_FILENO, "stderr");
    char *words[MOST_WORDS] = {TACTUS_PROGRAM};
    size_t count = 1;
    char *rest = tac_arena_text(arena, arguments, strlen(arguments));
    for (char *word = strtok_r(rest, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        if (word[0] == '<' || word[0] == '>')
            redirect(&actions, word[0] == '<' ? STDIN_FILENO : STDOUT_FILENO, word + 1);
        else
            words[count++] = word;
    }
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawn(&child, TACTUS_PROGRAM, &actions, NULL, words, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    posix_spawn_file_actions_destroy(&actions);

    outcome result = {WEXITSTATUS(status), read_file(arena, "stdout", NULL),
                      read_file(arena, "stderr", NULL)};
    if (!WIFEXITED(status) || strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error:"))
        fail_msg("tactus %s crashed: %s", arguments, result.err);
    return result;
}

outcome expect_exit(tac_arena *arena, int status, const char *arguments)
{
    outcome result = run_tactus(arena, arguments);
    if (result.status != status)
        fail_msg("tactus %s exited %d, not %d: %s", arguments, result.status, status, result.err);
    return result;
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_json(const char *path, const char *json)
{
    tac_arena arena = {0};
    write_file(path, requote(&arena, json), strlen(json));
    tac_arena_free(&arena);
}

char *read_file(tac_arena *arena, const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = tac_arena_take(arena, length + 1, 1);
    assert_int_equal(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

json_t *parse_lines(const char *text)
{
    json_t *lines = json_array();
    for (const char *end = strchr(text, '\n'); end; text = end + 1, end = strchr(text, '\n')) {
        json_error_t error;
        json_t *line = json_loadb(text, (size_t)(end - text), JSON_REJECT_DUPLICATES, &error);
        if (!line)
            fail_msg("a line is not JSON: %s", error.text);
        json_array_append_new(lines, line);
    }
    assert_string_equal(text, "");
    return lines;
}

void expect_json(tac_arena *arena, int status, const char *arguments, const char *key, const char *expected)
{
    json_t *lines = parse_lines(expect_exit(arena, status, arguments).out), *values = json_array();
    for (size_t i = 0; i < json_array_size(lines); i++)
        json_array_append(values, json_object_get(json_array_get(lines, i), key));
    char text[512] = "";
    json_dumpb(values, text, sizeof text - 1, JSON_COMPACT);
    assert_string_equal(text, requote(arena, expected));
    json_decref(values);
    json_decref(lines);
}

int enter_scratch_folder(void **state)
{
    (void)state;
    char folder[] = TACTUS_SCRATCH "/scratch-XXXXXX";
    return mkdtemp(folder) && chdir(folder) == 0 ? 0 : -1;
}

int leave_scratch_folder(void **state)
{
    (void)state;
    char folder[LONGEST_PATH];
    bool is_scratch = getcwd(folder, sizeof folder) && strstr(folder, "/scratch-");
    DIR *listing = is_scratch ? opendir(".") : NULL;
    if (!listing)
        return -1;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (entry->d_name[0] != '.')
            unlink(entry->d_name);
    closedir(listing);
    return chdir("..") == 0 ? rmdir(folder) : -1;
}
