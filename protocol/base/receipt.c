#include <tactus/internal/receipt.h>

#include <string.h>

enum { TAG, ROOM, TICK, CHECKSUM, CHAIN, SIGNATURE, WORD_COUNT };

typedef struct word {
    const char *text;
    size_t size;
} word;

/* The last word takes all that is left, and those that are missing are empty. */
static void split(const char *text, size_t size, word words[WORD_COUNT])
{
    for (size_t i = 0, at = 0; i < WORD_COUNT; i++) {
        size_t start = at;
        while (at < size && (text[at] != ' ' || i == SIGNATURE))
            at++;
        words[i] = (word){text + start, at - start};
        at += at < size;
    }
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

bool tac_is_signed_room_name(const char *text, size_t size)
{
    for (const char *at = text; at < text + size; at++)
        if (!is_digit(*at) && !(*at >= 'a' && *at <= 'z') && !(*at >= 'A' && *at <= 'Z') && *at != '-' &&
            *at != '_')
            return false;
    return size > 0 && size < TAC_SIGNED_ROOM_SIZE;
}

static bool read_decimal(word digits, uint64_t *value)
{
    for (size_t i = 0; i < digits.size; i++) {
        uint64_t digit = (uint64_t)(digits.text[i] - '0');
        if (!is_digit(digits.text[i]) || *value > (UINT64_MAX - digit) / 10)
            return false;
        *value = 10 * *value + digit;
    }
    return digits.size == 1 || (digits.size > 1 && digits.text[0] != '0');
}

/* `bytes` start as zeros. */
static bool read_hex(word digits, uint8_t *bytes, size_t size)
{
    if (digits.size != 2 * size)
        return false;
    for (size_t i = 0; i < digits.size; i++) {
        char digit = digits.text[i];
        if (!is_digit(digit) && (digit < 'a' || digit > 'f'))
            return false;
        bytes[i / 2] = (uint8_t)(bytes[i / 2] << 4 | (is_digit(digit) ? digit - '0' : digit - 'a' + 10));
    }
    return true;
}

static tac_status fail_hex(const char *field, uint32_t size, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_INVALID, field, "expected %u lower-case hexadecimal digits", 2 * size);
}

tac_status tac_receipt_read(const char *text, size_t size, tac_receipt *receipt, tac_error *error)
{
    word words[WORD_COUNT];
    uint8_t checksum[sizeof receipt->checksum] = {0};
    *receipt = (tac_receipt){0};
    split(text, size, words);
    if (words[TAG].size != strlen(TAC_RECEIPT_TAG) || memcmp(text, TAC_RECEIPT_TAG, words[TAG].size) != 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL,
                        "is not a receipt, which starts with " TAC_RECEIPT_TAG);
    if (!tac_is_signed_room_name(words[ROOM].text, words[ROOM].size))
        return tac_fail(error, TAC_ERROR_INVALID, "room", "expected the name of a room");
    if (!read_decimal(words[TICK], &receipt->tick))
        return tac_fail(error, TAC_ERROR_INVALID, "tick", "expected a whole number");
    if (!read_hex(words[CHECKSUM], checksum, sizeof checksum))
        return fail_hex("checksum", sizeof checksum, error);
    if (!read_hex(words[CHAIN], receipt->chain, TAC_CHAIN_SIZE))
        return fail_hex("chain", TAC_CHAIN_SIZE, error);
    if (!read_hex(words[SIGNATURE], receipt->signature, TAC_SIGNATURE_SIZE))
        return fail_hex("signature", TAC_SIGNATURE_SIZE, error);
    memcpy(receipt->room, words[ROOM].text, words[ROOM].size);
    for (size_t i = 0; i < sizeof checksum; i++)
        receipt->checksum = receipt->checksum << 8 | checksum[i];
    return TAC_OK;
}
