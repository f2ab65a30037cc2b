/* From a request's head to its route's action. */
#include <stdio.h>
#include <stdlib.h>

#include <tactus/internal/json.h>

#include "api/call.h"

enum { SMALL_BODY = 4096, MOST_PARAMETERS = 8 };

static const tac_route *const routes[] = {
    &tac_route_health,      &tac_route_ready,      &tac_route_metrics,  &tac_route_index,
    &tac_route_description, &tac_route_list_rooms, &tac_route_get_room, &tac_route_create_room,
    &tac_route_close_room,  &tac_route_pause,      &tac_route_resume,   &tac_route_step,
    &tac_route_kick,        &tac_route_submit,     &tac_route_query,    &tac_route_get_state,
    &tac_route_put_state,   &tac_route_get_bodies, &tac_route_events,   &tac_route_list_replays,
    &tac_route_get_replay};

/* What a path has in the places of a route's {name} and of its other placeholder. */
typedef struct blanks {
    char name[TAC_HTTP_TEXT_SIZE], item[TAC_HTTP_TEXT_SIZE];
} blanks;

static bool fits(const char *pattern, const char *path, blanks *found)
{
    *found = (blanks){0};
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        size_t length = strcspn(path, "/");
        if (length == 0)
            return false;
        memcpy(found->name[0] ? found->item : found->name, path, length);
        path += length;
        pattern += strcspn(pattern, "/");
    }
    return *path == '\0';
}

/* Refuses the call if it has no route. */
static bool find_route(tac_call *call, const tac_http_head *head, blanks *found)
{
    char allowed[TAC_HTTP_TEXT_SIZE] = "", header[2 * TAC_HTTP_TEXT_SIZE];
    size_t length = 0;
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++) {
        if (!fits(routes[i]->path, head->path, found))
            continue;
        if (strcmp(routes[i]->method, head->method) == 0) {
            call->route = routes[i];
            return true;
        }
        length += (size_t)snprintf(allowed + length, sizeof allowed - length, "%s%s", length > 0 ? ", " : "",
                                   routes[i]->method);
    }
    if (length == 0) {
        TAC_CALL_FAIL(call, TAC_HTTP_NOT_FOUND, TAC_ERROR_NOT_FOUND, "path",
                      "there is no route %q; /openapi.json lists them", head->path);
        return false;
    }
    (void)snprintf(header, sizeof header, "Allow: %s\r\n", allowed);
    tac_fail(&call->error, TAC_ERROR_INVALID, "method", "expected %s, found %s", allowed, head->method);
    tac_call_fail_with(call, (tac_http_reply){.status = TAC_HTTP_WRONG_METHOD, .headers = header},
                       &call->error);
    return false;
}

static tac_node text_node(const char *text)
{
    return (tac_node){.type = TAC_NODE_TEXT, .count = (uint32_t)strlen(text), .text = text};
}

static tac_node value_of(const char *text)
{
    enum { MOST_DIGITS = 18 };
    size_t digits = strspn(text, "0123456789");
    if (digits > 0 && digits <= MOST_DIGITS && text[digits] == '\0')
        return (tac_node){.type = TAC_NODE_WHOLE, .whole = strtoull(text, NULL, 10)};
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return (tac_node){.type = TAC_NODE_BOOLEAN, .boolean = text[0] == 't'};
    return text_node(text);
}

/* Makes a map of the query, so that its items are read and refused as a body's fields are. */
static tac_status read_parameters(tac_call *call, const char *query, tac_error *error)
{
    const char *const *names = call->route->parameters;
    tac_node *items = tac_arena_take(&call->arena, MOST_PARAMETERS, 2 * sizeof *items);
    char *rest = tac_arena_text(&call->arena, query, strlen(query));
    if (!items || !rest)
        return tac_out_of_memory(error);
    call->parameters = (tac_node){.type = TAC_NODE_MAP, .items = items};
    for (char *item; (item = strtok_r(rest, ",", &rest)) != NULL; call->parameters.count++) {
        char *value = item + strcspn(item, "=");
        if (*value)
            *value++ = '\0';
        if (!names)
            return tac_fail(error, TAC_ERROR_INVALID, "query", "this route takes none, found %q", item);
        if (call->parameters.count == MOST_PARAMETERS || tac_node_find(&call->parameters, item))
            return tac_fail(error, TAC_ERROR_INVALID, "query", "%q is one item too many", item);
        *items++ = text_node(item);
        *items++ = value_of(value);
    }
    uint32_t count = 0;
    while (names && names[count])
        count++;
    return names ? tac_node_check_keys(&call->parameters, names, count, error) : TAC_OK;
}

static tac_status take_head(tac_call *call, const tac_http_head *head, const blanks *found, tac_error *error)
{
    memcpy(call->item, found->item, sizeof call->item);
    memcpy(call->key, head->idempotency_key, sizeof call->key);
    memcpy(call->last_event_id, head->last_event_id, sizeof call->last_event_id);
    memcpy(call->range, head->range, sizeof call->range);
    if (call->route->state_size > 0 && !(call->state = calloc(1, call->route->state_size)))
        return tac_out_of_memory(error);
    tac_status status = found->name[0] ? tac_check_room_name(found->name, error) : TAC_OK;
    return status == TAC_OK && call->route->access != TAC_ROUTE_PROBE
               ? read_parameters(call, head->query, error)
               : status;
}

/* A call whose caller has gone still holds a worker, and so counts. */
static bool is_crowded(const tac_call *call)
{
    enum { SPARE_CALLS = 32 };
    const tac_api *api = call->api;
    uint64_t most = api->hub->context.limits.max_api_connections;
    return call->route->access == TAC_ROUTE_KEYED &&
           (tac_web_connection_count(api->web) > most || api->call_count > 2 * most + SPARE_CALLS);
}

static void judge_head(tac_call *call, const tac_http_head *head)
{
    const tac_limits *limits = &call->api->hub->context.limits;
    blanks found;
    if (head->flaw.status != TAC_OK) {
        tac_call_fail_input(call, &head->flaw);
        return;
    }
    if (!find_route(call, head, &found))
        return;
    const tac_route *route = call->route;
    memcpy(call->name.text, found.name, TAC_LONGEST_ROOM_NAME);
    bool needs_key = route->access == TAC_ROUTE_KEYED || head->query[0] != '\0';
    if (route->access != TAC_ROUTE_PROBE && !tac_call_admit(call, head, needs_key))
        return;
    if (is_crowded(call))
        TAC_CALL_FAIL(call, TAC_HTTP_UNAVAILABLE, TAC_ERROR_LIMIT, NULL,
                      "the API has as many callers as it may (--max-api-connections)");
    else if (take_head(call, head, &found, &call->error) != TAC_OK)
        tac_call_fail_input(call, &call->error);
    else if (strcmp(route->method, "GET") == 0)
        tac_exchange_read_body(call->exchange, 0);
    else
        tac_exchange_read_body(call->exchange,
                               route->body == TAC_BODY_SMALL ? SMALL_BODY : limits->max_api_body);
}

void tac_api_begin(void *api, tac_exchange *exchange, const tac_http_head *head)
{
    tac_call *call = malloc(sizeof *call);
    if (!call) {
        tac_exchange_reply(exchange, (tac_http_reply){.status = TAC_HTTP_UNAVAILABLE, .type = "text/plain"},
                           &(tac_buffer){0});
        return;
    }
    *call = (tac_call){.api = api, .exchange = exchange, .deadline = TAC_NEVER};
    call->next = call->api->calls;
    call->api->calls = call;
    call->api->call_count++;
    tac_exchange_own(exchange, call);
    judge_head(call, head);
}

static tac_status parse_body(tac_call *call, tac_error *error)
{
    call->document = (tac_node){.type = TAC_NODE_MAP};
    if (call->body.size == 0 || call->route->body == TAC_BODY_BYTES)
        return TAC_OK;
    tac_status status =
        tac_parse_json(call->body.bytes, call->body.size, &call->arena, &call->document, error);
    tac_buffer_free(&call->body);
    return status == TAC_OK ? tac_node_expect(&call->document, TAC_NODE_MAP, "body", error) : status;
}

static void read_body(tac_call *call)
{
    tac_error *error = &call->error;
    error->status = parse_body(call, error);
    if (error->status == TAC_OK && call->route->read)
        error->status = call->route->read(call, error);
    else if (error->status == TAC_OK && call->document.count > 0)
        tac_fail(error, TAC_ERROR_INVALID, "body", "this route takes no fields, found %q",
                 tac_node_key(&call->document, 0)->text);
}

void tac_call_receive(void *call, tac_buffer *body, const tac_error *failure)
{
    tac_call *whole = call;
    const tac_context *context = &whole->api->hub->context;
    if (failure && failure->status == TAC_ERROR_LIMIT)
        tac_call_fail(whole, TAC_HTTP_TOO_LARGE, failure);
    else if (failure)
        tac_call_fail_input(whole, failure);
    if (failure)
        return;
    whole->deadline = context->awake + context->limits.api_timeout * TAC_MILLISECOND;
    whole->body = *body;
    *body = (tac_buffer){0};
    if (whole->route->read || whole->body.size > 0)
        tac_call_lend(whole, read_body, tac_call_proceed);
    else
        tac_call_proceed(whole);
}

void tac_call_proceed(tac_call *call)
{
    const tac_hub *hub = call->api->hub;
    const char *name = call->name.text;
    if (call->error.status != TAC_OK)
        tac_call_fail_input(call, &call->error);
    call->awaits_opening = name[0] && tac_hub_is_opening(hub, name);
    if (!call->exchange || call->awaits_opening)
        return;
    tac_room *room = name[0] ? tac_hub_find_room(hub, name) : NULL;
    if (!call->route->needs_room || (room && room->phase == TAC_ROOM_OPEN))
        call->route->act(call, room);
    else if (room || hub->stopping)
        tac_call_fail_closed(call, room);
    else
        TAC_CALL_FAIL(call, TAC_HTTP_NOT_FOUND, TAC_ERROR_NOT_FOUND, "name", "there is no room %q", name);
}
