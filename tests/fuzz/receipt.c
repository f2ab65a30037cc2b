/* Any bytes as a receipt. One that is read must be the only spelling of its fields. */
#include "fuzz/fuzz.h"

#include <inttypes.h>

#include <tactus/internal/receipt.h>

static int spell_hex(char *text, const uint8_t *bytes, size_t size)
{
    text[0] = ' ';
    for (size_t i = 0; i < size; i++)
        snprintf(text + 1 + 2 * i, 3, "%02x", bytes[i]);
    return (int)(1 + 2 * size);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tac_receipt receipt;
    tac_error error;
    tac_status status = tac_receipt_read((const char *)bytes, size, &receipt, &error);
    if (status != TAC_OK) {
        require_clear_error(status, &error);
        return 0;
    }
    char text[TAC_RECEIPT_TEXT_SIZE];
    int length = snprintf(text, sizeof text, TAC_RECEIPT_TAG " %s %" PRIu64 " %016" PRIx64, receipt.room,
                          receipt.tick, receipt.checksum);
    length += spell_hex(text + length, receipt.chain, sizeof receipt.chain);
    length += spell_hex(text + length, receipt.signature, sizeof receipt.signature);
    REQUIRE((size_t)length == size && memcmp(text, bytes, size) == 0 && is_printable(text));
    return 0;
}
