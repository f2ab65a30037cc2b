/* Making a room, from a scene or a saved world. Its label is a digest of the request, by which a retry is
 * known even after a crash. */
#include "api/call.h"
#include "api/json.h"

typedef struct making {
    tac_opening opening;
    tac_room *successor;        /* made, and waiting for its namesake to close */
    uint64_t rotation_interval; /* that the namesake had */
} making;

static tac_status read_options(const tac_node *map, tac_room_config *config, tac_error *error)
{
    uint64_t idle_seconds = config->idle_seconds;
    tac_status status = tac_read_boolean(map, "paused", &config->paused, error);
    if (status == TAC_OK)
        status = tac_read_boolean(map, "keep_bodies", &config->keep_bodies, error);
    if (status == TAC_OK)
        status = tac_read_whole(map, "last_tick", TAC_LAST_SCENE_TICK, &config->last_tick, error);
    if (status == TAC_OK)
        status = tac_read_whole(map, "idle_seconds", UINT32_MAX, &idle_seconds, error);
    config->idle_seconds = (uint32_t)idle_seconds;
    return status;
}

static tac_status start_order(tac_call *call, const tac_node *options, tac_error *error)
{
    tac_room_config *config = &((making *)call->state)->opening.order.config;
    *config = call->api->opener->defaults;
    config->name = call->name.text;
    return read_options(options, config, error);
}

static bool is_as_ordered(const tac_call *call, const tac_room *room)
{
    const making *state = call->state;
    return memcmp(room->terms.label, state->opening.order.label, sizeof room->terms.label) == 0;
}

static void reply_of_namesake(tac_call *call, const tac_room *room)
{
    if (is_as_ordered(call, room))
        tac_call_reply_room(call, TAC_HTTP_OK, room);
    else
        TAC_CALL_FAIL(call, TAC_HTTP_CONFLICT, TAC_ERROR_TAKEN, "name",
                      "there is already a room %q, which another request made", room->name);
}

static void fail_to_make(tac_call *call, const tac_error *cause)
{
    const tac_room_order *order = &((const making *)call->state)->opening.order;
    tac_error error = *cause;
    if (error.status != TAC_ERROR_MEMORY && error.status != TAC_ERROR_SYSTEM)
        tac_error_within(&error, order->config.saved_world.bytes ? "body" : "scene");
    tac_call_fail_input(call, &error);
}

static void on_opened(tac_opening *opening, tac_room *room, const tac_error *error)
{
    tac_call *call = opening->context;
    tac_call_take_back(call);
    if (room && room->epoch != 0) {
        reply_of_namesake(call, room);
    } else if (room) {
        TAC_LOG_LIMITED(room->context, TAC_LOG_INFO, "room %s: opened through the API", room->name);
        tac_call_reply_room(call, TAC_HTTP_CREATED, room);
    } else if (error->field[0] == '\0' && opening->order.source != TAC_ROOM_NEW &&
               (error->status == TAC_ERROR_DAMAGED || error->status == TAC_ERROR_TAKEN)) {
        TAC_CALL_FAIL(call, TAC_HTTP_CONFLICT, error->status, "name", "an unfinished replay has it: %s",
                      error->message);
    } else {
        fail_to_make(call, error);
    }
}

static void open_room(tac_call *call)
{
    tac_opening *opening = &((making *)call->state)->opening;
    opening->done = on_opened;
    opening->context = call;
    tac_error error;
    call->is_lent = tac_opener_open(call->api->opener, opening, &error) == TAC_OK;
    if (!call->is_lent)
        tac_call_fail(call, TAC_HTTP_UNAVAILABLE, &error);
}

static void proceed_once_closed(tac_call *call, tac_room *room)
{
    call->awaits_opening = room->phase == TAC_ROOM_CLOSED;
}

/* ---- From a scene ---- */

static tac_status read_creation(tac_call *call, tac_error *error)
{
    tac_room_order *order = &((making *)call->state)->opening.order;
    const tac_node *scene = tac_node_find(&call->document, "scene");
    order->scene = scene && scene->type != TAC_NODE_NIL ? scene : NULL;
    order->source = TAC_ROOM_RECORDED_OR_NEW;
    tac_digest_of(&call->document, order->label);
    tac_status status =
        TAC_CHECK_KEYS(&call->document, error, "scene", "paused", "last_tick", "idle_seconds", "keep_bodies");
    return status == TAC_OK ? start_order(call, &call->document, error) : status;
}

static void create_room(tac_call *call, tac_room *room)
{
    if (!room)
        open_room(call);
    else if (room->phase == TAC_ROOM_OPEN)
        reply_of_namesake(call, room);
    else
        tac_call_watch(call, room, proceed_once_closed);
}

const tac_route tac_route_create_room = {.method = "PUT",
                                         .path = "/v1/rooms/{name}",
                                         .act = create_room,
                                         .read = read_creation,
                                         .body = TAC_BODY_LARGE,
                                         .state_size = sizeof(making)};

/* ---- From a saved world ---- */

static tac_status read_world(tac_call *call, tac_error *error)
{
    tac_room_order *order = &((making *)call->state)->opening.order;
    const tac_node parts[] = {
        {.type = TAC_NODE_TEXT, .count = (uint32_t)strlen(call->key), .text = call->key},
        {.type = TAC_NODE_BYTES, .count = (uint32_t)call->body.size, .bytes = call->body.bytes},
        call->parameters};
    if (call->body.size == 0)
        return tac_fail(error, TAC_ERROR_INVALID, "body", "expected a saved world, found nothing");
    tac_digest_of(&(tac_node){.type = TAC_NODE_LIST, .count = 3, .items = parts}, order->label);
    tac_status status = start_order(call, &call->parameters, error);
    order->config.scene = NULL;
    order->config.saved_world = (tac_bytes){call->body.bytes, call->body.size};
    return status;
}

static void install_successor(tac_call *call)
{
    making *state = call->state;
    tac_room *room = state->successor;
    state->successor = NULL;
    call->room = NULL;
    tac_call_take_back(call);
    tac_error error;
    if (tac_hub_adopt_room(call->api->hub, room, &error) != TAC_OK ||
        tac_runners_add(call->api->opener->runners, room, &error) != TAC_OK) {
        tac_call_fail(call, TAC_HTTP_UNAVAILABLE, &error);
        return;
    }
    TAC_LOG_LIMITED(room->context, TAC_LOG_INFO, "room %s: replaced through the API, from tick %U",
                    room->name, room->tick);
    tac_call_reply_room(call, TAC_HTTP_OK, room);
}

static void install_once_closed(tac_call *call, tac_room *room)
{
    if (room->phase == TAC_ROOM_CLOSED)
        install_successor(call);
}

static void make_successor(tac_call *call)
{
    making *state = call->state;
    call->error.status = tac_room_create(&state->opening.order, &call->api->hub->context.limits,
                                         &state->successor, &call->error);
}

static void close_predecessor(tac_call *call)
{
    making *state = call->state;
    tac_room *room = tac_hub_find_room(call->api->hub, call->name.text);
    if (call->error.status != TAC_OK) {
        tac_hub_cancel_room(call->api->hub, call->name.text);
        if (room)
            room->rotation_interval = state->rotation_interval;
        fail_to_make(call, &call->error);
    } else if (room) {
        state->successor->stops_server = room->stops_server;
        room->stops_server = false;
        tac_room_close(room);
        tac_call_watch(call, room, install_once_closed);
        call->is_lent = true;
    } else {
        install_successor(call);
    }
}

/* The new room is whole and in its own replay before the old one closes. A restart takes up the newest
 * replay, so the old room must start no other meanwhile. */
static void replace_room(tac_call *call, tac_room *room)
{
    making *state = call->state;
    tac_room_config *config = &state->opening.order.config;
    config->paused = room->terms.is_paused;
    config->keep_bodies = room->simulation.keep_bodies;
    config->idle_seconds = room->terms.idle_seconds;
    config->last_tick = room->terms.last_tick;
    (void)read_options(&call->parameters, config, NULL);
    if (tac_hub_reserve_again(call->api->hub, room->name, &call->error) != TAC_OK) {
        tac_call_fail_input(call, &call->error);
        return;
    }
    state->rotation_interval = room->rotation_interval;
    room->rotation_interval = 0;
    tac_call_lend(call, make_successor, close_predecessor);
}

static void put_state(tac_call *call, tac_room *room)
{
    if (!room)
        open_room(call);
    else if (room->phase != TAC_ROOM_OPEN)
        tac_call_watch(call, room, proceed_once_closed);
    else if (call->key[0] && is_as_ordered(call, room))
        tac_call_reply_room(call, TAC_HTTP_OK, room);
    else
        replace_room(call, room);
}

static void release_successor(void *state)
{
    if (((making *)state)->successor)
        tac_room_destroy(((making *)state)->successor);
}

static const char *const option_names[] = {"paused", "last_tick", "idle_seconds", "keep_bodies", NULL};

const tac_route tac_route_put_state = {.method = "PUT",
                                       .path = "/v1/rooms/{name}/state",
                                       .act = put_state,
                                       .read = read_world,
                                       .body = TAC_BODY_BYTES,
                                       .parameters = option_names,
                                       .state_size = sizeof(making),
                                       .release = release_successor};
