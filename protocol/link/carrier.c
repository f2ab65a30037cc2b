#include <tactus/internal/carrier.h>

/* Once the session has moved on, its output belongs to the next link. */
static bool is_current(const tac_carrier *carrier)
{
    return carrier->link && carrier->number == tac_session_link_number(carrier->session);
}

static void take_stream(void *context, tac_buffer *out, size_t most)
{
    tac_carrier *carrier = context;
    if (!is_current(carrier))
        return;
    tac_bytes output = tac_session_output(carrier->session);
    size_t size = output.size < most ? output.size : most;
    tac_buffer_append(out, output.bytes, size);
    tac_session_sent(carrier->session, size);
}

static void take_latest(void *context, tac_buffer *out)
{
    tac_carrier *carrier = context;
    tac_bytes message;
    if (is_current(carrier) && tac_session_take_latest(carrier->session, &message))
        tac_buffer_append(out, message.bytes, message.size);
}

void tac_carrier_hang_up(tac_carrier *carrier)
{
    tac_udp_destroy(carrier->link);
    *carrier = (tac_carrier){.session = carrier->session};
}

bool tac_carrier_dial(tac_carrier *carrier, const uint8_t seed[TAC_UDP_KEY_SIZE], const uint8_t *server_key,
                      uint64_t now)
{
    tac_carrier_hang_up(carrier);
    carrier->number = tac_session_link_number(carrier->session);
    carrier->link = tac_udp_dial(seed, server_key, (tac_udp_source){carrier, take_stream, take_latest}, now);
    return carrier->link != NULL;
}

/* Returns whether the session has been given anything. */
static bool feed(tac_carrier *carrier, uint64_t milliseconds)
{
    carrier->unread = tac_udp_read_stream(carrier->link);
    if (carrier->unread.size > 0)
        return true;
    tac_bytes message = tac_udp_read_latest(carrier->link);
    const tac_error *ending = tac_udp_ending(carrier->link);
    if (message.size > 0)
        tac_session_receive_latest(carrier->session, message, milliseconds);
    else if (ending)
        tac_session_fail(carrier->session, ending);
    return message.size > 0 || ending;
}

bool tac_carrier_poll(tac_carrier *carrier, uint64_t now, tac_notice *notice)
{
    do {
        if (!is_current(carrier))
            carrier->unread.size = 0;
        if (tac_session_receive(carrier->session, &carrier->unread, now / 1000, notice))
            return true;
    } while (is_current(carrier) && !tac_session_is_closed(carrier->session) && feed(carrier, now / 1000));
    return false;
}
