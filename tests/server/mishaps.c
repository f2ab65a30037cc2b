/* Crashes, stops, pauses, halts, rotations and a full disk, in a random order, around one client that keeps
 * to the rules of docs/protocol.md. */
#include "server/rig.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/program.h"

enum { STEPS = 400, MOST_COMMANDS = STEPS + 2 };

typedef enum purpose { PLAIN, JAM, UNJAM } purpose;

typedef struct sent {
    purpose purpose;
    uint64_t asked;
    uint64_t tick; /* of its answer; 0 until it has one */
} sent;

typedef struct trial {
    rig *r;
    caller *c;
    const char *secret;
    uint64_t random, sequence, announced;
    sent commands[MOST_COMMANDS + 1]; /* by sequence */
    bool disk_is_full, is_jammed;
} trial;

static uint64_t draw(trial *t, uint64_t below)
{
    t->random = t->random * UINT64_C(6364136223846793005) + 1;
    return (t->random >> 33) % below;
}

#define JAMMED(name) "{'op': 'spawn', 'name': '" name "', 'position': [0, 50, 0], " BALL "}"
#define GONE(name) "{'op': 'despawn', 'body': '" name "'}"

/* Each has a name of its own, so one that ran twice would be refused. */
static void transmit(const trial *t, uint64_t sequence)
{
    const sent *each = &t->commands[sequence];
    char plain[200];
    snprintf(plain, sizeof plain, "{'op': 'spawn', 'name': 'n%u', 'position': [%u, 0, 0], " BALL "}",
             (unsigned)sequence, 3 * (unsigned)sequence);
    const char *const commands[] = {
        plain, "{'op': 'batch', 'commands': [" JAMMED("a") "," JAMMED("b") "," JAMMED("c") "]}",
        "{'op': 'batch', 'commands': [" GONE("a") "," GONE("b") "," GONE("c") "]}"};
    say(t->c, "{'type': 'command', 'sequence': %u, 'tick': %u, 'command': %s}", (unsigned)sequence,
        (unsigned)each->asked, commands[each->purpose]);
}

static void send_new(trial *t, purpose kind, uint64_t asked)
{
    t->commands[++t->sequence] = (sent){kind, asked, 0};
    t->is_jammed = kind == JAM || (t->is_jammed && kind == PLAIN);
    transmit(t, t->sequence);
}

static void take_answers(trial *t)
{
    for (tac_message answer; hears(t->c, TAC_MESSAGE_ANSWER, &answer);) {
        assert_in_range(answer.sequence, 1, t->sequence);
        sent *each = &t->commands[answer.sequence];
        if (answer.status != TAC_OK)
            fail_msg("command %u was refused: %s", (unsigned)answer.sequence, answer.text);
        assert_true(answer.tick >= each->asked && (each->tick == 0 || each->tick == answer.tick));
        each->tick = answer.tick;
    }
}

static void take_turns(trial *t, uint64_t count)
{
    limit_file_size(t->disk_is_full ? 20 : RLIM_INFINITY);
    run_ticks(t->r, count);
    limit_file_size(RLIM_INFINITY);
    t->announced = t->r->room->tick;
}

/* What the client had not read is lost with its connection. */
static void start_again(trial *t)
{
    rig *r = t->r;
    restart(r);
    assert_int_equal(r->room->tick, t->announced);
    free_transcript(&t->c->heard);
    *t->c = (caller){0};
    r->caller_count = 0;
    t->c = resume(r, t->secret, "");
    for (uint64_t sequence = expect(t->c, TAC_MESSAGE_WELCOME).sequence + 1; sequence <= t->sequence;
         sequence++) {
        assert_int_equal(t->commands[sequence].tick, 0);
        transmit(t, sequence);
    }
}

static void act(trial *t)
{
    tac_room *room = t->r->room;
    uint64_t choice = draw(t, 100);
    if (choice < 25) {
        send_new(t, PLAIN, choice < 10 ? room->tick + draw(t, 20) : 0);
    } else if (choice < (t->is_jammed ? 40 : 28)) {
        send_new(t, t->is_jammed ? UNJAM : JAM, 0);
    } else if (choice < 70) {
        take_turns(t, 1 + draw(t, 3));
    } else if (choice < 76) {
        take_answers(t);
    } else if (choice < 84) {
        (choice < 79 ? tac_room_pause : tac_room_resume)(room);
    } else if (choice < 94) {
        t->disk_is_full = choice < 88;
    } else if (choice < 97) {
        start_again(t);
    } else {
        tac_hub_stop(&t->r->hub);
        take_turns(t, 1);
        take_answers(t);
        start_again(t);
    }
}

static void sign_with_a_new_key(rig *r)
{
    char *path = tac_arena_take(&r->arena, (size_t)2 * PATH_SIZE, 1);
    snprintf(path, (size_t)2 * PATH_SIZE, "%s/key", r->folder);
    tac_buffer secret = {0}, half = {0};
    assert_ok(tac_key_generate(TAC_KEY_KIND_ED25519, &secret, &half, NULL), NULL);
    write_file(path, secret.bytes, secret.size);
    tac_buffer_free(&secret);
    tac_buffer_free(&half);
    r->config.signing_key_file = path;
    r->config.receipt_seconds = 1;
}

static void run_trial(rig *r, uint64_t seed)
{
    trial t = {.r = r, .random = seed};
    make_folder(r->folder);
    if (seed % 2)
        sign_with_a_new_key(r);
    r->limits.silence_timeout = 1000000;
    r->room_config.record_directory = r->folder;
    r->room_config.durable = true;
    r->room_config.keyframe_seconds = 1;
    r->room_config.rotate_seconds = 2;
    start(r, "{'world': {'tick_rate': 10, 'gravity': [0, 0, 0], 'max_contacts': 1}}");
    t.c = join_resumably(r, AS_BACKEND, &t.secret);
    t.secret = tac_arena_text(&r->arena, t.secret, strlen(t.secret));
    take_turns(&t, 1);
    for (int step = 0; step < STEPS; step++)
        act(&t);

    if (t.is_jammed)
        send_new(&t, UNJAM, 0);
    t.disk_is_full = false;
    tac_room_resume(r->room);
    take_turns(&t, 30);
    take_answers(&t);
    uint64_t bodies = 0;
    for (uint64_t sequence = 1; sequence <= t.sequence; sequence++) {
        assert_int_not_equal(t.commands[sequence].tick, 0);
        bodies += t.commands[sequence].purpose == PLAIN;
    }
    assert_int_equal(tac_world_body_count(world_of(r)), bodies);
}

/* MISHAP_TRIALS asks for a longer run. */
static void every_command_runs_once_and_is_answered(void **state)
{
    const char *wanted = getenv("MISHAP_TRIALS");
    for (uint64_t seed = 1; seed <= (wanted ? strtoull(wanted, NULL, 10) : 6); seed++) {
        run_trial(*state, seed);
        free_rig(state);
        assert_int_equal(make_rig(state), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {RIG_TEST(every_command_runs_once_and_is_answered)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
