/* Usage: census tables, or census scene|replay|transcript FILE */
#include <stdio.h>
#include <string.h>

#include "census.h"

static const struct {
    const char *word;
    tac_status (*print)(const void *bytes, size_t size, tac_error *error);
} readers[] = {
    {"scene", print_use_of_scene}, {"replay", print_use_of_replay}, {"transcript", print_use_of_transcript}};

int main(int count, char **words)
{
    if (count == 2 && strcmp(words[1], "tables") == 0) {
        print_tables();
        return 0;
    }
    static char bytes[1 << 20];
    FILE *file = count == 3 ? fopen(words[2], "rb") : NULL;
    tac_error error = {.status = TAC_ERROR_INVALID,
                       .message = "takes tables, or a kind of file and its path"};
    if (file) {
        size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        for (size_t i = 0; i < sizeof readers / sizeof *readers; i++)
            if (strcmp(words[1], readers[i].word) == 0 && readers[i].print(bytes, size, &error) == TAC_OK)
                return 0;
    }
    fprintf(stderr, "census: %s: %s\n", error.field, error.message);
    return 1;
}
