#include "web/upgrade.h"

#include <stdio.h>

#include <sodium.h>

#include "web/sha1.h"

enum { LONGEST_REPLY = 16 * 1024, BASE64 = sodium_base64_VARIANT_ORIGINAL };

void tac_upgrade_write(const tac_url *url, const uint8_t nonce[TAC_UPGRADE_NONCE_SIZE], tac_buffer *out,
                       char accept[TAC_UPGRADE_ACCEPT_SIZE])
{
    char key[sodium_base64_ENCODED_LEN(TAC_UPGRADE_NONCE_SIZE, BASE64)], text[sizeof *url + 256];
    sodium_bin2base64(key, sizeof key, nonce, TAC_UPGRADE_NONCE_SIZE, BASE64);
    bool bracketed = strchr(url->host, ':') != NULL;
    int size = snprintf(text, sizeof text,
                        "GET /%s HTTP/1.1\r\nHost: %s%s%s:%s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                        "Sec-WebSocket-Key: %s\r\nSec-WebSocket-Version: 13\r\n\r\n",
                        url->path, bracketed ? "[" : "", url->host, bracketed ? "]" : "", url->port, key);
    tac_buffer_append(out, text, (size_t)size);

    uint8_t digest[TAC_SHA1_SIZE];
    size = snprintf(text, sizeof text, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    tac_sha1(text, (size_t)size, digest);
    sodium_bin2base64(accept, TAC_UPGRADE_ACCEPT_SIZE, digest, sizeof digest, BASE64);
}

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

/* Takes what comes before `separator` off the front, and gives it without the blanks about it. */
static tac_bytes take_until(tac_bytes *text, char separator)
{
    const uint8_t *found = memchr(text->bytes, separator, text->size);
    tac_bytes part = {text->bytes, found ? (size_t)(found - text->bytes) : text->size};
    size_t taken = part.size + (found != NULL);
    *text = (tac_bytes){text->bytes + taken, text->size - taken};
    while (part.size > 0 && is_blank(part.bytes[part.size - 1]))
        part.size--;
    while (part.size > 0 && is_blank(part.bytes[0]))
        part = (tac_bytes){part.bytes + 1, part.size - 1};
    return part;
}

static bool is_exactly(tac_bytes text, const char *wanted)
{
    return text.size == strlen(wanted) && memcmp(text.bytes, wanted, text.size) == 0;
}

/* In either case, whatever the locale. */
static bool is_word(tac_bytes text, const char *lower_case)
{
    bool same = text.size == strlen(lower_case);
    for (size_t i = 0; same && i < text.size; i++)
        same =
            text.bytes[i] + (text.bytes[i] >= 'A' && text.bytes[i] <= 'Z' ? 'a' - 'A' : 0) == lower_case[i];
    return same;
}

static bool lists(tac_bytes list, const char *lower_case)
{
    while (list.size > 0)
        if (is_word(take_until(&list, ','), lower_case))
            return true;
    return false;
}

static tac_status check_status(tac_bytes line, tac_error *error)
{
    char text[64] = "";
    memcpy(text, line.bytes, line.size < sizeof text ? line.size : sizeof text - 1);
    if (is_exactly(take_until(&line, ' '), "HTTP/1.1") && is_exactly(take_until(&line, ' '), "101"))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the server refused a WebSocket with %q", text);
}

/* NULL if all is well. */
static const char *find_fault(tac_bytes headers, const char *accept)
{
    bool upgrades = false, says_so = false, accepts = false;
    while (headers.size > 0) {
        tac_bytes line = take_until(&headers, '\n');
        tac_bytes name = take_until(&line, ':'), value = take_until(&line, '\n');
        if (is_word(name, "sec-websocket-extensions") || is_word(name, "sec-websocket-protocol"))
            return "names an extension or subprotocol that was not asked for";
        upgrades |= is_word(name, "upgrade") && is_word(value, "websocket");
        says_so |= is_word(name, "connection") && lists(value, "upgrade");
        accepts |= is_word(name, "sec-websocket-accept") && is_exactly(value, accept);
    }
    if (!upgrades || !says_so)
        return "lacks \"Upgrade: websocket\" or \"Connection: Upgrade\"";
    return accepts ? NULL : "has a wrong Sec-WebSocket-Accept";
}

tac_status tac_upgrade_read(tac_bytes input, const char *accept, size_t *size, tac_error *error)
{
    size_t end = 4;
    while (end <= input.size && memcmp(input.bytes + end - 4, "\r\n\r\n", 4) != 0)
        end++;
    *size = 0;
    if (input.size > 0 && (input.bytes[0] != 'H' || end > LONGEST_REPLY))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "the answer is not HTTP; is this the server's WebSocket port, and without TLS?");
    if (end > input.size)
        return TAC_OK;
    input.size = end;
    tac_status status = check_status(take_until(&input, '\n'), error);
    if (status != TAC_OK)
        return status;
    const char *fault = find_fault(input, accept);
    if (fault)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "the server's WebSocket handshake %s", fault);
    *size = end;
    return TAC_OK;
}
