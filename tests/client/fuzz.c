/* Any bytes as a WebSocket server's, as an address, and as the claims of a token. */
#include "fuzz/fuzz.h"

#include <sodium.h>

#include "server_key.h"
#include "web/websocket.h"

/* However the stream is cut, the same frames must come out. */
static tac_buffer unwrap(const uint8_t *bytes, size_t size, size_t piece, bool open)
{
    tac_websocket websocket = {.open = open};
    tac_buffer frames = {0};
    for (size_t at = 0; at < size; at += piece) {
        tac_bytes out =
            tac_websocket_unwrap(&websocket, (tac_bytes){bytes + at, size - at < piece ? size - at : piece});
        tac_buffer_append(&frames, out.bytes, out.size);
        tac_websocket_wrap(&websocket, (tac_bytes){NULL, 0});
    }
    if (websocket.ending.status != TAC_OK)
        require_clear_error(websocket.ending.status, &websocket.ending);
    tac_websocket_free(&websocket);
    return frames;
}

static void try_as_stream(const uint8_t *bytes, size_t size, bool open)
{
    tac_buffer whole = unwrap(bytes, size, size, open), cut = unwrap(bytes, size, 7, open);
    REQUIRE(whole.size == cut.size && (cut.size == 0 || memcmp(whole.bytes, cut.bytes, cut.size) == 0));
    tac_buffer_free(&whole);
    tac_buffer_free(&cut);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    try_as_stream(bytes, size, true);
    try_as_stream(bytes, size, false);

    size_t capacity = 2 * size + 8;
    char *text = calloc(capacity, 1);
    REQUIRE(text != NULL);
    memcpy(text, bytes, size);
    tac_url url;
    tac_error error;
    if (tac_url_parse(text, &url, &error) == TAC_OK)
        REQUIRE(is_printable(url.host) && is_printable(url.path));

    text[0] = '.';
    sodium_bin2base64(text + 1, capacity - 1, bytes, size, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    uint8_t key[TAC_UDP_KEY_SIZE];
    bool found = false;
    tac_status status = tac_find_server_key(&(tac_join){.token = text}, key, &found, &error);
    if (status != TAC_OK)
        require_clear_error(status, &error);
    free(text);
    return 0;
}
