/* Whatever a client sends, the others play on in step, and every reply is a whole, readable message. */
#include "fuzz/fuzz.h"
#include "wire/conversation.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tac_buffer replies = {0};
    converse((tac_bytes){bytes, size}, &replies);
    tac_bytes input = {replies.bytes, replies.size};
    tac_framer framer = {0};
    tac_arena arena = {0};
    tac_message message = {0};
    while (input.size > 0) {
        REQUIRE(message.type != TAC_MESSAGE_GOODBYE);
        tac_bytes frame;
        REQUIRE(tac_framer_next(&framer, &input, UINT32_MAX, &frame, NULL) == TAC_OK && frame.bytes);
        REQUIRE(tac_message_read(frame.bytes, frame.size, &arena, &message, NULL) == TAC_OK);
        REQUIRE(!message.text || is_printable(message.text));
    }
    tac_arena_free(&arena);
    tac_framer_free(&framer);
    tac_buffer_free(&replies);
    return 0;
}
