#include "session/session.h"

static bool contradicts(const tac_session_receipts *receipts, const tac_receipt *receipt)
{
    uint64_t age = receipts->last_shown - receipt->tick;
    return receipt->tick <= receipts->last_shown && age < receipts->shown_count && age < TAC_SHOWN_TICKS &&
           receipts->shown[receipt->tick % TAC_SHOWN_TICKS] != receipt->checksum;
}

/* One that cannot be read may be of a later release, and is passed over. */
tac_status tac_session_take_receipt(tac_session *session, const tac_message *message, tac_error *error)
{
    tac_session_receipts *receipts = &session->receipts;
    tac_receipt receipt;
    size_t size = message->text ? strlen(message->text) : 0;
    if (size == 0 || tac_receipt_read(message->text, size, &receipt, NULL) != TAC_OK)
        return TAC_OK;
    if (contradicts(receipts, &receipt))
        return tac_fail(error, TAC_ERROR_DAMAGED, "receipt",
                        "it is of another tick %U than the server showed", receipt.tick);
    memcpy(receipts->newest, message->text, size + 1);
    tac_notice *notice = tac_notices_add(&session->notices, TAC_NOTICE_RECEIPT, receipt.tick);
    notice->checksum = receipt.checksum;
    notice->bytes = (tac_bytes){(const uint8_t *)receipts->newest, size};
    return TAC_OK;
}

const char *tac_session_receipt(const tac_session *session)
{
    return session->receipts.newest[0] ? session->receipts.newest : NULL;
}
