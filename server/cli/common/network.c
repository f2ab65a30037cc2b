#include "common/network.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "common/input.h"

enum { LONGEST_KEY = sizeof(cli_key) - 1 };

static cli_exit keep_key(const char *source, const char *text, size_t length, cli_key *key)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t skipped = length >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    text += skipped;
    length -= skipped;
    while (length > 0 && (text[length - 1] == '\n' || text[length - 1] == '\r'))
        length--;
    if (length == 0 || length > LONGEST_KEY || !tac_is_text(text, length)) {
        tac_error error;
        tac_fail(&error, TAC_ERROR_INVALID, NULL,
                 "a key must be 1 to %u bytes of text; \"openssl rand -hex 32\" makes one",
                 (uint32_t)LONGEST_KEY);
        return cli_fail(source, &error);
    }
    memcpy(key->text, text, length);
    key->text[length] = '\0';
    return CLI_SUCCESS;
}

cli_exit cli_read_key(const char *path, const char *variable, cli_key *key)
{
    key->text[0] = '\0';
    if (!path) {
        const char *value = getenv(variable);
        return value && *value ? keep_key(variable, value, strlen(value), key) : CLI_SUCCESS;
    }
    FILE *file = cli_open_input(path);
    if (!file)
        return CLI_BAD_INPUT;
    char text[2 * LONGEST_KEY];
    size_t length = fread(text, 1, sizeof text, file);
    const char *name = cli_input_name(path);
    cli_exit status = ferror(file) ? cli_fail_errno(name, "cannot read") : keep_key(name, text, length, key);
    cli_close_input(file);
    return status;
}

const char *cli_key_text(const cli_key *key)
{
    return key->text[0] ? key->text : NULL;
}

/* Containers may allow a billion. Past ten million, libwebsockets falls back to 2,560 connections. */
uint64_t cli_allow_many_sockets(void)
{
    enum { MOST = 1 << 20 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return UINT64_MAX;
    struct rlimit raised = {limit.rlim_max < MOST ? limit.rlim_max : MOST, limit.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}
