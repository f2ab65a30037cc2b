#include "common/network.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include <tactus/internal/json.h>

#include "common/input.h"

enum { LONGEST_KEY = sizeof(cli_key) - 1, LARGEST_FILE = 1 << 16 };

static cli_exit keep_key(const char *source, const char *text, size_t length, cli_key *key)
{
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
    tac_buffer bytes = {0}, storage = {0};
    tac_text_span text = {0};
    tac_error error;
    const char *name = cli_input_name(path);
    cli_exit status = cli_read_file(path, LARGEST_FILE, NULL, &bytes);
    if (status == CLI_SUCCESS)
        status = tac_decode_file_text(bytes.bytes, bytes.size, &storage, &text, &error) == TAC_OK
                     ? keep_key(name, text.bytes, text.size, key)
                     : cli_fail(name, &error);
    tac_buffer_free(&bytes);
    tac_buffer_free(&storage);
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
