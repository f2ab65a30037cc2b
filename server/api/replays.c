/* Listing and sending a room's replays, of this match and of earlier ones. A caller's text is only compared
 * with the names in the folder, and never becomes a path. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/call.h"
#include "api/json.h"

enum { READ_SIZE = 256 * 1024 };

typedef struct sending {
    /* The part that was being written when the request came, and how much of that was whole. */
    char live[TAC_HTTP_TEXT_SIZE];
    uint64_t live_size;

    tac_found_replays found;
    size_t first; /* any before it were begun since, and may hold no whole record */

    FILE *file;
    uint64_t offset, end;
} sending;

static void release(void *state)
{
    sending *ended = state;
    tac_found_replays_free(&ended->found);
    if (ended->file)
        fclose(ended->file);
}

static const char *file_name_of(const tac_found_replay *replay)
{
    return strrchr(replay->path, '/') + 1;
}

static tac_status survey(tac_call *call)
{
    sending *state = call->state;
    const char *folder = call->api->opener->directory;
    tac_status status =
        folder ? tac_find_replays(folder, call->name.text, &state->found, &call->error) : TAC_OK;
    for (size_t i = 0; i < state->found.count; i++)
        if (strcmp(file_name_of(&state->found.items[i]), state->live) == 0)
            state->first = i;
    return status;
}

static bool is_live(const sending *state, const tac_found_replay *replay)
{
    return strcmp(file_name_of(replay), state->live) == 0;
}

static void visit_folder(tac_call *call, const tac_room *room, void (*work)(tac_call *call),
                         void (*then)(tac_call *call))
{
    sending *state = call->state;
    const char *live = tac_api_live_replay(room);
    (void)snprintf(state->live, sizeof state->live, "%s", live ? live : "");
    state->live_size = room ? room->replay_size : 0;
    tac_call_lend(call, work, then);
}

/* ---- The list ---- */

static void write_list(tac_call *call)
{
    const sending *state = call->state;
    if (survey(call) != TAC_OK)
        return;
    json_t *list = json_array();
    for (size_t i = state->found.count; i-- > state->first;) {
        const tac_found_replay *replay = &state->found.items[i];
        struct stat facts;
        if (lstat(replay->path, &facts) != 0 || !S_ISREG(facts.st_mode))
            continue;
        bool live = is_live(state, replay);
        json_t *item =
            json_pack("{ss sI sI sb}", "file", file_name_of(replay), "started", (json_int_t)replay->named,
                      "size", live ? (json_int_t)state->live_size : (json_int_t)facts.st_size, "live", live);
        call->output.failed |= json_array_append_new(list, item) != 0;
    }
    tac_json_append(&call->output, json_pack("{so}", "replays", list));
}

static void send_list(tac_call *call)
{
    if (call->error.status == TAC_OK)
        tac_call_send(call, (tac_http_reply){.status = TAC_HTTP_OK, .type = TAC_JSON_TYPE});
    else
        tac_call_fail_input(call, &call->error);
}

static void list_replays(tac_call *call, tac_room *room)
{
    visit_folder(call, room, write_list, send_list);
}

const tac_route tac_route_list_replays = {.method = "GET",
                                          .path = "/v1/rooms/{name}/replays",
                                          .act = list_replays,
                                          .state_size = sizeof(sending),
                                          .release = release};

/* ---- One file ---- */

static const tac_found_replay *find_wanted(const tac_call *call)
{
    const sending *state = call->state;
    for (size_t i = state->first; i < state->found.count; i++)
        if (strcmp(call->item, "latest") == 0 ||
            strcmp(call->item, file_name_of(&state->found.items[i])) == 0)
            return &state->found.items[i];
    return NULL;
}

static void open_file(tac_call *call)
{
    sending *state = call->state;
    if (survey(call) != TAC_OK)
        return;
    const tac_found_replay *replay = find_wanted(call);
    int descriptor = replay ? open(replay->path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK) : -1;
    struct stat facts = {0};
    if (descriptor >= 0 && fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode))
        state->file = fdopen(descriptor, "rb");
    if (state->file) {
        state->end = is_live(state, replay) ? state->live_size : (uint64_t)facts.st_size;
        (void)snprintf(call->item, sizeof call->item, "%s", file_name_of(replay));
    } else if (descriptor < 0 && replay && errno != ENOENT && errno != ELOOP) {
        tac_fail(&call->error, TAC_ERROR_SYSTEM, "file", "cannot open %q (errno %u)", call->item,
                 (uint32_t)errno);
    } else {
        tac_fail(&call->error, TAC_ERROR_NOT_FOUND, "file", "the room %q has no replay %q", call->name.text,
                 call->item);
    }
    if (descriptor >= 0 && !state->file)
        close(descriptor);
}

static void read_more(tac_call *call)
{
    sending *state = call->state;
    size_t size = state->end - state->offset < READ_SIZE ? (size_t)(state->end - state->offset) : READ_SIZE;
    tac_buffer_clear(&call->output);
    uint8_t *place = tac_buffer_reserve(&call->output, size);
    if (place && fseeko(state->file, (off_t)state->offset, SEEK_SET) == 0)
        call->output.size = fread(place, 1, size, state->file);
    state->offset += call->output.size;
}

/* After a failed read the reply is shorter than it said, which is how its reader knows. */
static void send_more(tac_call *call)
{
    const sending *state = call->state;
    if (call->exchange)
        tac_exchange_write(call->exchange, call->output.bytes, call->output.size);
    if (call->output.size == 0 || state->offset == state->end)
        tac_call_close(call);
}

static void pump(tac_call *call)
{
    if (!call->is_lent && tac_exchange_unsent(call->exchange) == 0)
        tac_call_lend(call, read_more, send_more);
}

/* "bytes=FIRST-" or "bytes=FIRST-LAST". Any other is passed over, as RFC 9110 allows. */
static bool read_range(const char *text, uint64_t *first, uint64_t *last)
{
    static const char unit[] = "bytes=", digits[] = "0123456789";
    if (strncmp(text, unit, strlen(unit)) != 0)
        return false;
    text += strlen(unit);
    const char *dash = text + strspn(text, digits);
    if (dash == text || *dash != '-' || dash[1 + strspn(dash + 1, digits)] != '\0')
        return false;
    *first = strtoull(text, NULL, 10);
    *last = dash[1] ? strtoull(dash + 1, NULL, 10) : UINT64_MAX;
    return *first <= *last;
}

static void begin_file(tac_call *call)
{
    sending *state = call->state;
    if (call->error.status != TAC_OK) {
        tac_call_fail(call,
                      call->error.status == TAC_ERROR_NOT_FOUND ? TAC_HTTP_NOT_FOUND : TAC_HTTP_UNAVAILABLE,
                      &call->error);
        return;
    }
    char range[96] = "", headers[2 * TAC_HTTP_TEXT_SIZE];
    uint64_t size = state->end, first = 0, last = 0;
    bool is_part = read_range(call->range, &first, &last);
    if (is_part && first >= size) {
        (void)snprintf(range, sizeof range, "Content-Range: bytes */%" PRIu64 "\r\n", size);
        tac_fail(&call->error, TAC_ERROR_INVALID, "Range", "starts at %U, and the replay has %U bytes", first,
                 size);
        tac_call_fail_with(call, (tac_http_reply){.status = TAC_HTTP_BAD_RANGE, .headers = range},
                           &call->error);
        return;
    }
    if (is_part) {
        state->offset = first;
        state->end = last < size ? last + 1 : size;
        (void)snprintf(range, sizeof range, "Content-Range: bytes %" PRIu64 "-%" PRIu64 "/%" PRIu64 "\r\n",
                       first, state->end - 1, size);
    }
    (void)snprintf(headers, sizeof headers,
                   "Content-Disposition: attachment; filename=\"%s\"\r\nAccept-Ranges: bytes\r\n%s",
                   call->item, range);
    const tac_http_reply reply = {is_part ? TAC_HTTP_PARTIAL : TAC_HTTP_OK, "application/octet-stream",
                                  headers};
    (void)tac_call_open(call, reply, state->end - state->offset, pump);
}

static void get_replay(tac_call *call, tac_room *room)
{
    visit_folder(call, room, open_file, begin_file);
}

const tac_route tac_route_get_replay = {.method = "GET",
                                        .path = "/v1/rooms/{name}/replays/{file}",
                                        .act = get_replay,
                                        .state_size = sizeof(sending),
                                        .release = release};
