#include <tactus/flat.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <tactus/client.h>
#include <tactus/convert.h>
#include <tactus/internal/inputs.h>

#include <tactus/internal/documents.h>
#include <tactus/internal/interest.h>

struct tactus {
    tac_client *client; /* NULL until it is opened */
    tac_arena given;    /* what the last call was given, parsed */
    tac_buffer returned;
    tac_error error;
    char error_text[sizeof(tac_error) + sizeof ": "];
};

enum { FAILED = -1, READ_AT_ONCE = 512 };

static int32_t fail(tactus *handle)
{
    const tac_error *error = &handle->error;
    (void)snprintf(handle->error_text, sizeof handle->error_text, "%s%s%s", error->field,
                   error->field[0] ? ": " : "", error->message);
    return FAILED;
}

static bool refuse(tactus *handle, const char *why)
{
    tac_fail(&handle->error, TAC_ERROR_INVALID, NULL, "%s", why);
    return false;
}

static const tac_session *session_of(const tactus *handle)
{
    return handle->client ? tac_client_session(handle->client) : NULL;
}

static bool begin(tactus *handle)
{
    tac_buffer_clear(&handle->returned);
    return handle->client || refuse(handle, "the client has not been opened");
}

static bool check_list(tactus *handle, const void *items, int32_t count)
{
    return count == 0 || (count > 0 && items) || refuse(handle, "a size is negative, or its pointer is null");
}

static bool parse(tactus *handle, const void *bytes, int32_t size, tac_node *root)
{
    tac_arena_free(&handle->given);
    return check_list(handle, bytes, size) &&
           tac_unpack(bytes, (size_t)size, &handle->given, root, &handle->error) == TAC_OK;
}

static int32_t hand_over(tactus *handle, const uint8_t **bytes)
{
    if (handle->returned.failed || handle->returned.size > INT32_MAX) {
        tac_out_of_memory(&handle->error);
        return fail(handle);
    }
    *bytes = handle->returned.bytes;
    return (int32_t)handle->returned.size;
}

int32_t tactus_abi(void)
{
    return TACTUS_ABI;
}

tactus *tactus_create(void)
{
    return calloc(1, sizeof(tactus));
}

void tactus_destroy(tactus *handle)
{
    if (!handle)
        return;
    tac_client_close(handle->client);
    tac_arena_free(&handle->given);
    tac_buffer_free(&handle->returned);
    free(handle);
}

const char *tactus_error(const tactus *handle)
{
    return handle->error_text;
}

int32_t tactus_open(tactus *handle, const char *url, const void *options, int32_t size)
{
    tac_node map;
    tac_flat_options read;
    if ((size != 0 && !parse(handle, options, size, &map)) ||
        tac_flat_read_options(size != 0 ? &map : NULL, &read, &handle->error) != TAC_OK)
        return fail(handle);
    tac_client_close(handle->client);
    return tac_client_open(url ? url : "", &read.join, &handle->client, &handle->error) == TAC_OK
               ? 0
               : fail(handle);
}

int32_t tactus_poll(tactus *handle, int32_t timeout, const uint8_t **notice)
{
    if (!begin(handle))
        return fail(handle);
    tac_notice next = tac_notice_default();
    if (tac_client_poll(handle->client, timeout > 0 ? (uint32_t)timeout : 0, &next))
        tac_flat_write_notice(&handle->returned, &next, session_of(handle));
    return hand_over(handle, notice);
}

int32_t tactus_leave(tactus *handle)
{
    if (!begin(handle))
        return fail(handle);
    tac_client_leave(handle->client);
    return 0;
}

const char *tactus_receipt(const tactus *handle)
{
    const char *receipt = handle->client ? tac_session_receipt(session_of(handle)) : NULL;
    return receipt ? receipt : "";
}

int64_t tactus_send(tactus *handle, const void *command, int32_t size, uint64_t tick, uint64_t expires)
{
    tac_node map;
    tac_command decoded;
    const tac_timing timing = {sizeof timing, tick, expires};
    uint64_t sequence = 0;
    if (!begin(handle) || !parse(handle, command, size, &map) ||
        tac_command_decode(&map, &handle->given, &decoded, &handle->error) != TAC_OK ||
        tac_client_send(handle->client, &decoded, &timing, &sequence, &handle->error) != TAC_OK)
        return fail(handle);
    return (int64_t)sequence;
}

int64_t tactus_query(tactus *handle, const void *query, int32_t size, uint64_t tick)
{
    tac_node map;
    tac_query decoded;
    uint64_t echo = 0;
    if (!begin(handle) || !parse(handle, query, size, &map) ||
        tac_query_decode(&map, &handle->given, &decoded, &handle->error) != TAC_OK ||
        tac_client_query(handle->client, tick, &decoded, 1, &echo, &handle->error) != TAC_OK)
        return fail(handle);
    return (int64_t)echo;
}

int64_t tactus_say(tactus *handle, int32_t to, const void *bytes, int32_t size)
{
    uint64_t sequence = 0;
    if (!begin(handle) || !check_list(handle, bytes, size) ||
        tac_client_say(handle->client, (uint32_t)to, bytes, (size_t)size, &sequence, &handle->error) !=
            TAC_OK)
        return fail(handle);
    return (int64_t)sequence;
}

int64_t tactus_lend(tactus *handle, uint64_t body, int32_t to, const char *access)
{
    const tac_node name = {
        .type = TAC_NODE_TEXT, .count = access ? (uint32_t)strlen(access) : 0, .text = access ? access : ""};
    uint32_t choice = 0;
    uint64_t sequence = 0;
    if (!begin(handle) ||
        tac_node_choice(&name, "access", tac_flat_access_names, TAC_FLAT_ACCESS_COUNT, &choice,
                        &handle->error) != TAC_OK ||
        tac_client_lend(handle->client, (tac_ref){body, NULL}, (uint32_t)to, (tac_access)choice, &sequence,
                        &handle->error) != TAC_OK)
        return fail(handle);
    return (int64_t)sequence;
}

static bool round_axes(tactus *handle, const float *axes, int32_t count, int16_t *steps)
{
    if (count > TAC_INPUT_AXES)
        return refuse(handle, "an input has eight axes at most");
    for (int32_t i = 0; i < count; i++) {
        if (!(axes[i] >= -1 && axes[i] <= 1))
            return refuse(handle, "an axis must be from -1 to 1");
        steps[i] = (int16_t)((double)axes[i] * TAC_FULL_AXIS + (axes[i] < 0 ? -0.5 : 0.5));
    }
    return true;
}

int32_t tactus_set_input(tactus *handle, uint64_t body, const float *axes, int32_t axis_count,
                         uint32_t buttons)
{
    int16_t steps[TAC_INPUT_AXES];
    if (!begin(handle) || !check_list(handle, axes, axis_count) ||
        !round_axes(handle, axes, axis_count, steps) ||
        tac_client_set_input(handle->client, body, steps, (uint32_t)axis_count, buttons, &handle->error) !=
            TAC_OK)
        return fail(handle);
    return 0;
}

int32_t tactus_set_interest(tactus *handle, const void *message, int32_t size)
{
    tac_message read;
    tac_interest interest;
    tac_arena_free(&handle->given);
    if (!begin(handle) || !check_list(handle, message, size) ||
        tac_message_read(message, (size_t)size, &handle->given, &read, &handle->error) != TAC_OK ||
        !(read.type == TAC_MESSAGE_INTEREST || refuse(handle, "its \"type\" must be \"interest\"")) ||
        tac_interest_read(&read, &interest, &handle->error) != TAC_OK ||
        tac_client_set_interest(handle->client, &interest, &handle->error) != TAC_OK)
        return fail(handle);
    return 0;
}

uint64_t tactus_next_id(const tactus *handle)
{
    return handle->client ? tac_client_next_id(handle->client) : TAC_NO_ID;
}

int32_t tactus_frame(tactus *handle)
{
    if (!begin(handle) || tac_client_frame(handle->client, &handle->error) != TAC_OK)
        return fail(handle);
    return (int32_t)tac_session_body_count(session_of(handle));
}

int32_t tactus_read_poses(tactus *handle, uint64_t *ids, float *poses, int32_t capacity)
{
    if (!begin(handle) || !check_list(handle, poses, capacity))
        return fail(handle);
    return (int32_t)tac_session_read_frame(session_of(handle), ids, poses, (uint32_t)capacity);
}

static uint32_t next_batch(uint32_t done, int32_t capacity)
{
    uint32_t left = (uint32_t)capacity - done;
    return left < READ_AT_ONCE ? left : READ_AT_ONCE;
}

static void round_points(const tac_vec3 *points, uint32_t count, float *numbers)
{
    for (const tac_vec3 *point = points; point < points + count; point++) {
        *numbers++ = point->x == TAC_ABSENT ? NAN : (float)tac_to_double(point->x);
        *numbers++ = (float)tac_to_double(point->y);
        *numbers++ = (float)tac_to_double(point->z);
    }
}

int32_t tactus_read_points(tactus *handle, uint64_t medium, float *points, int32_t capacity)
{
    if (!begin(handle) || !check_list(handle, points, capacity))
        return fail(handle);
    tac_vec3 exact[READ_AT_ONCE];
    for (uint32_t done = 0, count = 0;; done += count) {
        count =
            tac_session_medium_points(session_of(handle), medium, done, next_batch(done, capacity), exact);
        if (count == 0)
            return (int32_t)done;
        round_points(exact, count, points + (size_t)3 * done);
    }
}

int32_t tactus_read_faces(tactus *handle, uint64_t medium, uint32_t *indices, int32_t capacity)
{
    if (!begin(handle) || !check_list(handle, indices, capacity))
        return fail(handle);
    return (int32_t)tac_session_medium_faces(session_of(handle), medium, 0, (uint32_t)capacity, indices);
}

int32_t tactus_read_cells(tactus *handle, uint64_t medium, float *values, int32_t capacity)
{
    if (!begin(handle) || !check_list(handle, values, capacity))
        return fail(handle);
    tac_fixed exact[READ_AT_ONCE];
    for (uint32_t done = 0, count = 0;; done += count) {
        count = tac_session_medium_cells(session_of(handle), medium, done, next_batch(done, capacity), exact);
        if (count == 0)
            return (int32_t)done;
        for (uint32_t i = 0; i < count; i++)
            values[done + i] = (float)tac_to_double(exact[i]);
    }
}

uint64_t tactus_shown_tick(const tactus *handle)
{
    return handle->client ? tac_session_shown_tick(session_of(handle)) : 0;
}

uint64_t tactus_find_body(const tactus *handle, const char *name)
{
    tac_body_info info = tac_body_info_default();
    bool found = handle->client && name &&
                 tac_session_find_body(session_of(handle), (tac_ref){TAC_NO_ID, name}, &info);
    return found ? info.id : TAC_NO_ID;
}

int32_t tactus_read_body(tactus *handle, uint64_t body, const uint8_t **bytes)
{
    if (!begin(handle) ||
        tac_flat_write_body(&handle->returned, session_of(handle), body, &handle->error) != TAC_OK)
        return fail(handle);
    return hand_over(handle, bytes);
}

int32_t tactus_read_data(tactus *handle, uint64_t owner, const char *key, const uint8_t **bytes)
{
    if (!begin(handle))
        return fail(handle);
    tac_value value = tac_session_data(session_of(handle), owner, key ? key : "");
    tac_value_encode(&handle->returned, &value, TAC_PLAIN);
    return hand_over(handle, bytes);
}

int32_t tactus_read_media(tactus *handle, const uint8_t **bytes)
{
    if (!begin(handle))
        return fail(handle);
    tac_pack_list(&handle->returned, tac_session_medium_count(session_of(handle)));
    tac_medium_info medium = tac_medium_info_default();
    for (uint32_t i = 0; tac_session_medium_at(session_of(handle), i, &medium); i++)
        tac_flat_write_medium(&handle->returned, &medium);
    return hand_over(handle, bytes);
}

int32_t tactus_read_stats(tactus *handle, const uint8_t **bytes)
{
    if (!begin(handle))
        return fail(handle);
    tac_flat_write_stats(&handle->returned, session_of(handle));
    return hand_over(handle, bytes);
}
