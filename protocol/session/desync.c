#include <tactus/internal/desync.h>

#include "session/session.h"

static void drop_worlds(tac_desync *desync)
{
    tac_world_destroy(desync->client);
    tac_world_destroy(desync->server);
    desync->client = desync->server = NULL;
}

void tac_desync_free(tac_desync *desync)
{
    drop_worlds(desync);
    tac_buffer_free(&desync->report);
}

void tac_desync_ask(tac_session *session)
{
    tac_session_queue(session, (tac_message){.type = TAC_MESSAGE_RESYNC, .tick = session->desync.tick});
}

void tac_desync_begin(tac_session *session, uint64_t tick, const tac_error *cause)
{
    tac_desync *desync = &session->desync;
    desync->tick = tick;
    desync->cause = *cause;
    desync->count++;
    if (tac_world_create(NULL, &session->host, &desync->client, NULL) == TAC_OK &&
        tac_world_copy(desync->client, session->world, NULL) != TAC_OK)
        drop_worlds(desync);
    tac_desync_ask(session);
}

tac_status tac_desync_take_evidence(tac_session *session, const tac_message *evidence, tac_error *error)
{
    tac_desync *desync = &session->desync;
    if (!desync->client || desync->server || evidence->tick != desync->tick)
        return TAC_OK;
    return tac_lockstep_read_world(session, evidence, &desync->server, error);
}

static tac_bytes write_report(tac_desync *desync, const tac_world *client, const tac_world *server)
{
    tac_buffer worlds[2] = {{0}, {0}};
    tac_buffer_append_world(&worlds[0], client);
    tac_buffer_append_world(&worlds[1], server);
    tac_buffer *report = &desync->report;
    tac_buffer_clear(report);
    tac_desync_report_write(report, &(tac_desync_report){desync->tick,
                                                         {worlds[0].bytes, worlds[0].size},
                                                         {worlds[1].bytes, worlds[1].size}});
    bool whole = !report->failed && !worlds[0].failed && !worlds[1].failed;
    tac_buffer_free(&worlds[0]);
    tac_buffer_free(&worlds[1]);
    return (tac_bytes){report->bytes, whole ? report->size : 0};
}

/* Without evidence of the very tick, the client's world as it has run on is compared with the state. */
void tac_desync_end(tac_session *session, const tac_world *state)
{
    tac_desync *desync = &session->desync;
    const tac_world *client = desync->server ? desync->client : session->world;
    const tac_world *server = desync->server ? desync->server : state;
    tac_notice *notice = tac_notices_add(&session->notices, TAC_NOTICE_DESYNC, desync->tick);
    tac_error difference;
    if (tac_world_tick(client) == tac_world_tick(server) &&
        tac_world_diff(client, server, &difference) == TAC_ERROR_DESYNC)
        tac_fail(&notice->error, TAC_ERROR_DESYNC, difference.field,
                 "desync at tick %U; client against server at tick %U: %s", desync->tick,
                 tac_world_tick(server), difference.message);
    else
        tac_fail(&notice->error, TAC_ERROR_DESYNC, desync->cause.field, "desync at tick %U: %s", desync->tick,
                 desync->cause.message);
    notice->bytes = write_report(desync, client, server);
    drop_worlds(desync);
    desync->tick = 0;
}
