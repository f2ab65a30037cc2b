/* The session's own calls, each followed by sending what it queued. */
#include <tactus/internal/sized.h>

#include "transport.h"

static tac_status flush_after(tac_client *client, tac_status status)
{
    if (status == TAC_OK)
        tac_client_flush(client);
    return status;
}

tac_status tac_client_send(tac_client *client, const tac_command *command, const tac_timing *timing,
                           uint64_t *sequence, tac_error *error)
{
    return flush_after(client, tac_session_send(client->session, command, timing, sequence, error));
}

tac_status tac_client_query(tac_client *client, uint64_t tick, const tac_query *queries, uint32_t count,
                            uint64_t *echo, tac_error *error)
{
    return flush_after(client, tac_session_query(client->session, tick, queries, count, echo, error));
}

tac_status tac_client_set_input(tac_client *client, tac_id body, const int16_t *axes, uint32_t axis_count,
                                uint32_t buttons, tac_error *error)
{
    client->session_due = 0;
    return tac_session_set_input(client->session, body, axes, axis_count, buttons, error);
}

tac_status tac_client_say(tac_client *client, uint32_t to, const void *bytes, size_t size, uint64_t *sequence,
                          tac_error *error)
{
    return flush_after(client, tac_session_say(client->session, to, bytes, size, sequence, error));
}

tac_status tac_client_lend(tac_client *client, tac_ref body, uint32_t to, tac_access access,
                           uint64_t *sequence, tac_error *error)
{
    return flush_after(client, tac_session_lend(client->session, body, to, access, sequence, error));
}

tac_status tac_client_set_interest(tac_client *client, const tac_interest *interest, tac_error *error)
{
    return flush_after(client, tac_session_set_interest(client->session, interest, error));
}

void tac_client_leave(tac_client *client)
{
    tac_session_leave(client->session);
    tac_client_flush(client);
}

/* What the player has just done leaves before the prediction, which may take a while. */
tac_status tac_client_frame(tac_client *client, tac_error *error)
{
    tac_client_flush(client);
    return flush_after(client, tac_session_frame(client->session, (double)tac_system_now() / 1000, error));
}

tac_status tac_client_impair(tac_client *client, const tac_impairment_config *config, uint64_t seed,
                             tac_error *error)
{
    tac_status status = tac_check_sized(config, sizeof *config, "tac_impairment_config", error);
    if (status != TAC_OK)
        return status;
    return tac_line_impair(&client->line, config, seed) ? TAC_OK : tac_out_of_memory(error);
}

tac_id tac_client_next_id(const tac_client *client)
{
    return tac_session_next_id(client->session);
}

const tac_session *tac_client_session(const tac_client *client)
{
    return client->session;
}
