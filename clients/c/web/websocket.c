#include "web/websocket.h"

#include <sodium.h>

enum { CONTINUATION = 0, BINARY = 2, CLOSE = 8, PING = 9, PONG = 10, FINAL = 0x80, MASKED = 0x80 };
enum { LENGTH_SIZE = 4, LONGEST_SHORT = 125, MOST_WRAPPED = 64 * 1024, LARGEST_MESSAGE = INT32_MAX };

static uint64_t read_big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static void write_big_endian(uint8_t *bytes, size_t size, uint64_t value)
{
    for (size_t i = size; i-- > 0; value >>= 8)
        bytes[i] = (uint8_t)value;
}

void tac_websocket_free(tac_websocket *websocket)
{
    tac_buffer_free(&websocket->output);
    tac_buffer_free(&websocket->input);
    tac_buffer_free(&websocket->frames);
    *websocket = (tac_websocket){0};
}

void tac_websocket_start(tac_websocket *websocket, const tac_url *url)
{
    tac_websocket_free(websocket);
    uint8_t nonce[TAC_UPGRADE_NONCE_SIZE];
    randombytes_buf(nonce, sizeof nonce);
    tac_upgrade_write(url, nonce, &websocket->output, websocket->accept);
}

/* ---- Sending ---- */

static void begin_frame(tac_websocket *websocket, uint8_t opcode, uint64_t size)
{
    size_t wide = size > UINT16_MAX ? 8 : 2, extra = size > LONGEST_SHORT ? wide : 0;
    uint8_t head[10] = {FINAL | opcode, (uint8_t)(MASKED | (extra == 0 ? size : 126U + (extra == 8)))};
    write_big_endian(head + 2, extra, size);
    randombytes_buf(websocket->mask, sizeof websocket->mask);
    tac_buffer_append(&websocket->output, head, 2 + extra);
    tac_buffer_append(&websocket->output, websocket->mask, sizeof websocket->mask);
    websocket->mask_at = 0;
    websocket->unwrapped = size;
}

static void append_masked(tac_websocket *websocket, const uint8_t *bytes, size_t size)
{
    uint8_t *place = tac_buffer_reserve(&websocket->output, size);
    for (size_t i = 0; place && i < size; i++)
        place[i] = bytes[i] ^ websocket->mask[websocket->mask_at++ % 4];
    websocket->output.size += place ? size : 0;
    websocket->unwrapped -= size;
}

size_t tac_websocket_wrap(tac_websocket *websocket, tac_bytes frames)
{
    if (websocket->owes_pong && websocket->unwrapped == 0) {
        websocket->owes_pong = false;
        begin_frame(websocket, PONG, websocket->ping_size);
        append_masked(websocket, websocket->ping, websocket->ping_size);
    }
    size_t taken = 0;
    while (websocket->open && taken < frames.size && taken < MOST_WRAPPED) {
        if (websocket->unwrapped == 0) {
            begin_frame(websocket, BINARY, read_big_endian(frames.bytes + taken, LENGTH_SIZE));
            taken += LENGTH_SIZE;
        }
        size_t size = websocket->unwrapped < MOST_WRAPPED ? (size_t)websocket->unwrapped : MOST_WRAPPED;
        append_masked(websocket, frames.bytes + taken, size);
        taken += size;
    }
    if (websocket->output.failed)
        tac_out_of_memory(&websocket->ending);
    return taken;
}

/* ---- Receiving. Each reader returns the bytes that it used, or 0 if it needs more. ---- */

static size_t end(tac_websocket *websocket, tac_status status, const char *why)
{
    tac_fail(&websocket->ending, status, NULL, "%s", why);
    return 0;
}

static size_t read_reply(tac_websocket *websocket, tac_bytes input)
{
    size_t size = 0;
    (void)tac_upgrade_read(input, websocket->accept, &size, &websocket->ending);
    websocket->open = size > 0;
    return size;
}

static void take_data(tac_websocket *websocket, uint8_t first_byte, tac_bytes payload)
{
    tac_buffer *frames = &websocket->frames;
    bool in_message = frames->size > websocket->whole;
    if ((first_byte & ~FINAL) != (in_message ? CONTINUATION : BINARY)) {
        end(websocket, TAC_ERROR_DAMAGED,
            "the server sent a WebSocket frame that is not part of a binary message");
        return;
    }
    if (!in_message)
        tac_buffer_append(frames, (uint8_t[LENGTH_SIZE]){0}, LENGTH_SIZE);
    tac_buffer_append(frames, payload.bytes, payload.size);
    if (frames->failed || !(first_byte & FINAL))
        return;
    write_big_endian(frames->bytes + websocket->whole, LENGTH_SIZE,
                     frames->size - websocket->whole - LENGTH_SIZE);
    websocket->whole = frames->size;
}

static size_t read_frame(tac_websocket *websocket, tac_bytes input)
{
    if (input.size < 2)
        return 0;
    uint8_t first_byte = input.bytes[0], length = input.bytes[1];
    size_t wide = length == 127 ? 8 : 2, head = 2 + (length > LONGEST_SHORT ? wide : 0);
    if (input.size < head)
        return 0;
    uint64_t size = length > LONGEST_SHORT ? read_big_endian(input.bytes + 2, wide) : length;
    if (length & MASKED || size > LARGEST_MESSAGE ||
        size + websocket->frames.size - websocket->whole > LARGEST_MESSAGE)
        return end(websocket, TAC_ERROR_DAMAGED,
                   "the server sent a WebSocket frame that is masked or too large");
    if (input.size - head < size)
        return 0;
    tac_bytes payload = {input.bytes + head, (size_t)size};
    if (first_byte == (FINAL | CLOSE))
        return end(websocket, TAC_ERROR_SYSTEM, "the server closed the WebSocket without a goodbye");
    if (first_byte == (FINAL | PING) && size <= LONGEST_SHORT) {
        websocket->owes_pong = true;
        websocket->ping_size = (uint8_t)size;
        memcpy(websocket->ping, payload.bytes, payload.size);
    } else if (first_byte != (FINAL | PONG)) {
        take_data(websocket, first_byte, payload);
    }
    return head + payload.size;
}

tac_bytes tac_websocket_unwrap(tac_websocket *websocket, tac_bytes input)
{
    tac_buffer *waiting = &websocket->input;
    tac_buffer_consume(&websocket->frames, websocket->whole);
    websocket->whole = 0;
    tac_buffer_append(waiting, input.bytes, input.size);
    size_t used = 0;
    for (size_t step = 1; step > 0 && used < waiting->size && websocket->ending.status == TAC_OK;
         used += step)
        step = (websocket->open ? read_frame : read_reply)(
            websocket, (tac_bytes){waiting->bytes + used, waiting->size - used});
    tac_buffer_consume(waiting, used);
    if (waiting->failed || websocket->frames.failed)
        tac_out_of_memory(&websocket->ending);
    return (tac_bytes){websocket->frames.bytes, websocket->whole};
}
