/* /metrics. docs/monitoring.md lists each one. */
#include "api/call.h"
#include "api/exposition.h"
#include "api/json.h"

enum { ROLE_COUNT = TAC_ROLE_SPECTATOR + 1 };

typedef struct census {
    uint64_t rooms[TAC_API_ROOM_STATES], clients[ROLE_COUNT];
    uint64_t away, bodies, unrecorded;
} census;

static census take_census(const tac_hub *hub)
{
    census counted = {0};
    for (size_t i = 0; i < hub->rooms.count; i++) {
        const tac_room *room = hub->rooms.items[i];
        counted.rooms[tac_api_room_state(room)]++;
        counted.bodies += room->is_unloaded ? 0 : room->body_count;
        counted.unrecorded +=
            room->phase == TAC_ROOM_OPEN && room->simulation.is_durable && !room->is_durable;
        for (size_t j = 0; j < room->members.count; j++) {
            const tac_member *member = room->members.items[j];
            *(tac_member_is_away(member) ? &counted.away : &counted.clients[member->role]) += 1;
        }
    }
    return counted;
}

static void write_series(tac_buffer *out, const char *name, const char *help, const char *label,
                         const char *const *texts, const uint64_t *values, size_t count)
{
    tac_metric_declare(out, name, help);
    for (size_t i = 0; i < count; i++)
        tac_metric_sample(out, name, label, texts[i], (double)values[i]);
}

static void write_rooms(tac_buffer *out, const tac_hub *hub)
{
    const census counted = take_census(hub);
    const char *const roles[] = {tac_role_name(TAC_ROLE_PLAYER), tac_role_name(TAC_ROLE_BACKEND),
                                 tac_role_name(TAC_ROLE_SPECTATOR)};
    write_series(out, "tactus_rooms", "Rooms, by state.", "state", tac_api_room_states, counted.rooms,
                 TAC_API_ROOM_STATES - 1);
    tac_metric_sample(out, "tactus_rooms", "state", "opening", (double)hub->opening.count);
    tac_metric_write(out, "tactus_max_rooms", "The limit on rooms.", (double)hub->context.limits.max_rooms);
    tac_metric_write(out, "tactus_rooms_opened_total", "Rooms made, or recovered from their replays.",
                     (double)hub->rooms_opened);
    tac_metric_write(out, "tactus_rooms_set_aside_total", "Rooms whose replays could not be recovered.",
                     (double)hub->rooms_set_aside);
    tac_metric_write(out, "tactus_rooms_unrecorded", "Rooms that have lost their replays, and go on without.",
                     (double)counted.unrecorded);
    tac_metric_write(out, "tactus_bodies", "Bodies in the rooms that are loaded.", (double)counted.bodies);
    write_series(out, "tactus_clients", "Connected clients, by role.", "role", roles, counted.clients,
                 ROLE_COUNT);
    tac_metric_write(out, "tactus_clients_away", "Sessions that wait for their clients to resume.",
                     (double)counted.away);
    tac_metric_write(out, "tactus_connections", "Connections, but for those to the API.",
                     (double)hub->connections);
    tac_metric_write(out, "tactus_max_connections", "The limit on those.",
                     (double)hub->context.limits.max_connections);
}

static void write_tally(tac_buffer *out, const tac_tally *tally)
{
    static const char *const ways[TAC_WAY_COUNT] = {"tcp", "udp", "websocket"};
    static const char *const outcomes[] = {"applied", "refused"};
    tac_metric_write(out, "tactus_ticks_total", "Ticks made.", (double)tac_histogram_count(&tally->work));
    tac_metric_write_histogram(out, "tactus_tick_lateness_seconds",
                               "From a tick's time until a worker began it.", &tally->lateness);
    tac_metric_write_histogram(out, "tactus_tick_duration_seconds",
                               "A worker's time for a tick: commands, step, replay and snapshots.",
                               &tally->work);
    tac_metric_write(out, "tactus_skipped_seconds_total", "Time that rooms fell behind and did not make up.",
                     tac_in_seconds(tally->skipped));
    write_series(out, "tactus_commands_total", "Clients' commands, game messages and loans, by outcome.",
                 "outcome", outcomes, (const uint64_t[]){tally->applied, tally->refused}, 2);
    write_series(out, "tactus_received_bytes_total", "Bytes from clients, by transport.", "transport", ways,
                 tally->received, TAC_WAY_COUNT);
    write_series(out, "tactus_sent_bytes_total", "Bytes to clients, by transport.", "transport", ways,
                 tally->sent, TAC_WAY_COUNT);
    tac_metric_write(out, "tactus_replay_faults_total", "Tries at writing a replay that failed.",
                     (double)tally->replay_faults);
}

static void write_server(tac_buffer *out, const tac_api *api)
{
    static const char *const classes[] = {"2xx", "4xx", "5xx"};
    tac_metric_declare(out, "tactus_build_info", "Always 1.");
    tac_metric_sample(out, "tactus_build_info", "version", TAC_VERSION, 1);
    tac_metric_write(out, "tactus_ready", "1 if /readyz would pass.", tac_hub_is_ready(api->hub, NULL));
    tac_metric_write(out, "tactus_worker_threads", "Threads that have been started for rooms and requests.",
                     (double)api->opener->runners->workers.count);
    tac_metric_write(out, "tactus_api_connections", "Connections to the API.",
                     (double)tac_web_connection_count(api->web));
    write_series(out, "tactus_api_replies_total", "The API's replies, by class of status.", "status", classes,
                 (const uint64_t[]){api->replies[2], api->replies[4], api->replies[5]}, 3);
    tac_metric_write(out, "process_start_time_seconds", "When the server started, since 1970.",
                     (double)api->started);
}

static void write_each_room(tac_call *call)
{
    static const char *const metrics[][2] = {
        {"tactus_room_ticks_total", "A room's last tick."},
        {"tactus_room_clients", "A room's clients, here or away."},
        {"tactus_room_bodies", "A room's bodies."},
        {"tactus_room_skipped_seconds_total", "Time that a room fell behind and did not make up."}};
    const tac_hub *hub = call->api->hub;
    for (size_t i = 0; i < sizeof metrics / sizeof *metrics; i++) {
        tac_metric_declare(&call->output, metrics[i][0], metrics[i][1]);
        for (size_t j = 0; j < hub->rooms.count; j++) {
            const tac_room *room = hub->rooms.items[j];
            const double values[] = {(double)room->tick, (double)room->members.count, room->body_count,
                                     tac_in_seconds(room->clock.written_off)};
            if (tac_call_may_list(call, room))
                tac_metric_sample(&call->output, metrics[i][0], "room", room->name, values[i]);
        }
    }
}

static void write_process(tac_call *call)
{
    tac_metrics_write_process(&call->output);
}

static void send_metrics(tac_call *call)
{
    tac_call_send(
        call, (tac_http_reply){.status = TAC_HTTP_OK, .type = "text/plain; version=0.0.4; charset=utf-8"});
}

static void report(tac_call *call, tac_room *none)
{
    (void)none;
    bool wants_rooms = false;
    if (tac_read_boolean(&call->parameters, "rooms", &wants_rooms, &call->error) != TAC_OK) {
        tac_call_fail_input(call, &call->error);
        return;
    }
    write_rooms(&call->output, call->api->hub);
    write_tally(&call->output, &call->api->hub->context.tally);
    write_server(&call->output, call->api);
    if (wants_rooms)
        write_each_room(call);
    tac_call_lend(call, write_process, send_metrics);
}

static const char *const parameter_names[] = {"rooms", NULL};

const tac_route tac_route_metrics = {.method = "GET",
                                     .path = "/metrics",
                                     .act = report,
                                     .access = TAC_ROUTE_PUBLIC,
                                     .parameters = parameter_names};
