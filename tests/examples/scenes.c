/* Each example scene runs with no warning, and ends alike however it is run. */
#include "cli/program.h"
#include "protocol/support.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

static void check_example(tac_arena *arena, const char *name)
{
    char path[512];
    snprintf(path, sizeof path, "%s/%s", EXAMPLES, name);
    size_t size = 0;
    const char *text = read_file(arena, path, &size);
    write_file("example.json", text, size);
    outcome plain = expect_exit(arena, 0, "run example.json --ticks 450 --json");
    if (plain.err[0])
        fail_msg("%s: %s", name, plain.err);

    /* The portable kernels take long over media, whose own tests run them every way. */
    bool has_media = strstr(plain.out, "\"cells\"") != NULL;
    if (has_media)
        plain = expect_exit(arena, 0, "run example.json --ticks 40 --json");
    char line[128];
    snprintf(line, sizeof line,
             "run example.json --ticks %d --json --restore-every 29 --simd off --threads 2",
             has_media ? 40 : 450);
    const outcome other = expect_exit(arena, 0, line);
    if (strncmp(plain.out, other.out, (size_t)(strstr(plain.out, "\"bodies\"") - plain.out)) != 0)
        fail_msg("%s: %.80s against %.80s", name, plain.out, other.out);
}

static void every_example_runs_clean_and_alike(void **state)
{
    DIR *folder = opendir(EXAMPLES);
    assert_non_null(folder);
    int count = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (strstr(entry->d_name, ".json")) {
            check_example(*state, entry->d_name);
            count++;
        }
    closedir(folder);
    assert_true(count >= 14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST_WITH_ARENA(every_example_runs_clean_and_alike)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
