#include "server/rig.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_JSON = 8192 };

static void keep_log_line(void *context, tac_log_level level, const char *line)
{
    (void)level;
    tac_buffer *log = context;
    log->size--;
    tac_buffer_append(log, line, strlen(line));
    tac_buffer_append(log, "\n", 2);
}

int make_rig(void **state)
{
    rig *r = calloc(1, sizeof *r);
    if (!r)
        return -1;
    r->limits = tac_limits_default();
    r->config = tac_server_config_default();
    r->config.limits = &r->limits;
    r->config.log = keep_log_line;
    r->config.log_context = &r->log;
    r->room_config = tac_room_config_default();
    tac_buffer_append(&r->log, "", 1);
    *state = r;
    return 0;
}

int free_rig(void **state)
{
    rig *r = *state;
    for (size_t i = 0; i < r->caller_count; i++) {
        hang_up(&r->callers[i]);
        free_transcript(&r->callers[i].heard);
    }
    tac_hub_free(&r->hub);
    tac_scene_free(&r->scene);
    tac_buffer_free(&r->log);
    tac_arena_free(&r->arena);
    remove_folder(r->folder);
    free(r);
    return 0;
}

void start(rig *r, const char *scene)
{
    if (scene) {
        r->scene = parse_scene(scene);
        r->room_config.scene = &r->scene;
    }
    tac_error error;
    assert_ok(tac_hub_init(&r->hub, &r->config, 1000 * TAC_SECOND, &error), &error);
    assert_ok(tac_hub_add_room(&r->hub, &r->room_config, &r->room, &error), &error);
    tac_room_open(r->room);
}

void start_recording(rig *r, const char *scene)
{
    make_folder(r->folder);
    r->room_config.record_directory = r->folder;
    start(r, scene);
}

void start_durably(rig *r, const char *scene)
{
    r->room_config.durable = true;
    start_recording(r, scene);
}

void crash(rig *r)
{
    for (size_t i = 0; i < r->caller_count; i++)
        hang_up(&r->callers[i]);
    tac_hub_free(&r->hub);
    r->room = NULL;
    assert_ok(tac_hub_init(&r->hub, &r->config, 2000 * TAC_SECOND, NULL), NULL);
}

void restart(rig *r)
{
    crash(r);
    tac_room_config config = r->room_config;
    config.scene = NULL;
    tac_error error;
    assert_ok(tac_hub_add_room(&r->hub, &config, &r->room, &error), &error);
    tac_room_open(r->room);
}

static void read_outbox(caller *c)
{
    if (c->peer && !c->stalled)
        tac_outbox_take(&c->peer->outbox, &c->heard.bytes, SIZE_MAX);
}

static void move_clock_to(rig *r, uint64_t time)
{
    for (size_t i = 0; i < r->caller_count; i++)
        read_outbox(&r->callers[i]);
    if (time > r->hub.context.now)
        tac_context_set_time(&r->hub.context, time);
    tac_hub_sweep(&r->hub);
}

void answer_round(rig *r)
{
    if (!tac_room_claim_round(r->room))
        return;
    tac_room_answer_round(r->room);
    tac_room_close_round(r->room);
}

void run_ticks(rig *r, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        assert_true(tac_room_due(r->room) != TAC_NEVER);
        move_clock_to(r, tac_room_due(r->room));
        tac_room_begin_turn(r->room);
        tac_room_work(r->room);
        tac_hub_end_turn(&r->hub, r->room, r->hub.context.now);
        if (r->room->desk.ordered.count > 0 || r->room->darkroom.phase == TAC_DARKROOM_READY)
            answer_round(r);
        if (tac_room_wants_sync(r->room))
            tac_room_sync(r->room);
    }
}

void stop(rig *r)
{
    tac_hub_stop(&r->hub);
    run_ticks(r, 1);
}

void pass_time(rig *r, uint64_t milliseconds)
{
    uint64_t end = r->hub.context.now + milliseconds * TAC_MILLISECOND;
    while (r->hub.context.now + TAC_SWEEP_INTERVAL < end)
        move_clock_to(r, r->hub.context.now + TAC_SWEEP_INTERVAL);
    move_clock_to(r, end);
}

static void ignore_wake(void *context)
{
    (void)context;
}

caller *dial(rig *r)
{
    assert_true(r->caller_count < MOST_CALLERS);
    caller *c = &r->callers[r->caller_count++];
    c->peer = tac_peer_create(&r->hub, "a caller", (tac_link){ignore_wake, NULL});
    return c;
}

void hang_up(caller *c)
{
    if (c->peer)
        tac_peer_destroy(c->peer);
    c->peer = NULL;
}

void say_bytes(caller *c, const void *bytes, size_t size)
{
    tac_peer_receive(c->peer, (tac_bytes){bytes, size});
}

#define FORMAT_INTO(text, format)                                                     \
    do {                                                                              \
        va_list arguments;                                                            \
        va_start(arguments, format);                                                  \
        assert_true(vsnprintf(text, LONGEST_JSON, format, arguments) < LONGEST_JSON); \
        va_end(arguments);                                                            \
    } while (0)

void say(caller *c, const char *format, ...)
{
    char json[LONGEST_JSON];
    FORMAT_INTO(json, format);
    tac_buffer frame = {0};
    append_frame(&frame, json);
    say_bytes(c, frame.bytes, frame.size);
    tac_buffer_free(&frame);
}

void command(caller *c, const char *format, ...)
{
    char json[LONGEST_JSON];
    FORMAT_INTO(json, format);
    say(c, "{'type': 'command', 'command': %s}", json);
}

caller *ask_to_join(rig *r, const char *fields)
{
    caller *c = dial(r);
    say(c, "{'type': 'join', 'protocol': 1%s}", fields);
    return c;
}

caller *join(rig *r, const char *fields)
{
    caller *c = ask_to_join(r, fields);
    c->issuer = (uint32_t)expect(c, TAC_MESSAGE_WELCOME).issuer;
    return c;
}

caller *join_resumably(rig *r, const char *fields, const char **secret)
{
    char all[256];
    snprintf(all, sizeof all, ", 'resumable': true%s", fields);
    caller *c = ask_to_join(r, all);
    *secret = expect(c, TAC_MESSAGE_WELCOME).secret;
    assert_int_equal(strlen(*secret), TAC_SECRET_LENGTH);
    return c;
}

caller *resume(rig *r, const char *secret, const char *fields)
{
    caller *c = dial(r);
    say(c, "{'type': 'join', 'protocol': 1, 'resume': '%s'%s}", secret, fields);
    return c;
}

bool hears(caller *c, tac_message_type type, tac_message *message)
{
    read_outbox(c);
    return find_message(&c->heard, type, message);
}

tac_message expect(caller *c, tac_message_type type)
{
    tac_message message;
    if (!hears(c, type, &message))
        fail_msg("no %s came", tac_message_type_name(type));
    return message;
}

size_t count_heard(caller *c, tac_message_type type)
{
    size_t count = 0;
    tac_message message;
    while (hears(c, type, &message))
        count++;
    return count;
}

tac_message expect_applied(caller *c)
{
    tac_message answer = expect(c, TAC_MESSAGE_ANSWER);
    if (answer.status != TAC_OK)
        fail_msg("refused: %s: %s", answer.field ? answer.field : "", answer.text);
    return answer;
}

tac_message expect_refusal(caller *c, tac_status status, const char *field)
{
    tac_message answer = expect(c, TAC_MESSAGE_ANSWER);
    assert_string_equal(tac_status_name(answer.status), tac_status_name(status));
    assert_string_equal(answer.field ? answer.field : "", field);
    assert_non_null(answer.text);
    return answer;
}

tac_message expect_goodbye(caller *c, tac_reason reason, const char *mention)
{
    tac_message goodbye = expect(c, TAC_MESSAGE_GOODBYE);
    assert_string_equal(tac_reason_name(goodbye.reason), tac_reason_name(reason));
    assert_mentions(goodbye.text, mention);
    assert_int_equal(c->heard.read, c->heard.bytes.size);
    return goodbye;
}

const tac_world *world_of(const rig *r)
{
    return r->room->simulation.world;
}

bool has_body(const rig *r, const char *name)
{
    tac_body_info info = tac_body_info_default();
    return tac_world_find_body(world_of(r), (tac_ref){.name = name}, &info);
}

const char *log_of(const rig *r)
{
    return (const char *)r->log.bytes;
}
