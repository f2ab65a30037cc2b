#include "loop/runner.h"

#include <stdlib.h>
#if defined(__GLIBC__)
#include <malloc.h>
#endif

#define TRIM_INTERVAL (10 * TAC_SECOND)

struct tac_runner {
    tac_runners *runners;
    size_t place; /* in the diary */
    tac_room *room;
    tac_job turn, sync, build, round;
    uint64_t started, ended; /* written by the worker */
};

static void run(tac_runner *runner, tac_job *job)
{
    tac_workers_run(&runner->runners->workers, job);
}

static void schedule(void *context)
{
    tac_runner *runner = context;
    tac_runners *runners = runner->runners;
    uint64_t due = runners->is_running ? tac_room_due(runner->room) : TAC_NEVER;
    runners->diary.items[runner->place].due = due;
    if (due != TAC_NEVER)
        tac_alarm_set(&runners->alarm, due);
}

static void retire(tac_runner *runner)
{
    tac_runners *runners = runner->runners;
    const tac_room *room = runner->room;
    if (room->fault.status != TAC_OK && runners->first_fault.status == TAC_OK)
        tac_fail(&runners->first_fault, room->fault.status, NULL, "room %s: the replay is not sealed: %s",
                 room->name, room->fault.message);
    tac_appointment *place = &runners->diary.items[runner->place];
    *place = runners->diary.items[--runners->diary.count];
    place->runner->place = runner->place;
    tac_hub_remove_room(runners->hub, runner->room);
    runners->has_freed = true;
    free(runner);
}

/* After any job: starts those that have come to be wanted, beside the turns. */
static void tend(tac_runner *runner)
{
    tac_room *room = runner->room;
    if (room->phase == TAC_ROOM_CLOSED) {
        if (!runner->sync.is_busy && !runner->build.is_busy && !runner->round.is_busy)
            retire(runner);
        return;
    }
    if (tac_room_begin_build(room))
        run(runner, &runner->build);
    schedule(runner);
}

static void sync_replay(void *context)
{
    tac_room_sync(((tac_runner *)context)->room);
}

static void on_synced(void *context)
{
    tac_runner *runner = context;
    runner->room->is_syncing = false;
    tend(runner);
}

static void build(void *context)
{
    tac_room_build(((tac_runner *)context)->room);
}

static void on_built(void *context)
{
    tac_runner *runner = context;
    tac_room_end_build(runner->room);
    tend(runner);
}

static void answer_round(void *context)
{
    tac_room_answer_round(((tac_runner *)context)->room);
}

static void on_answered(void *context)
{
    tac_runner *runner = context;
    tac_room_close_round(runner->room);
    tend(runner);
}

static void take_turn(void *context)
{
    tac_runner *runner = context;
    runner->started = uv_hrtime();
    runner->room->turn.memory = runner->turn.memory;
    tac_room_work(runner->room);
    runner->ended = uv_hrtime();
}

static void tally_turn(const tac_runner *runner, tac_tally *tally)
{
    const tac_room *room = runner->room;
    const tac_turn *turn = &room->turn;
    if (room->is_timed)
        tac_histogram_add(&tally->lateness, runner->started - room->deadline);
    if (turn->outcome == TAC_TURN_TICKED)
        tac_histogram_add(&tally->work, runner->ended - runner->started);
    tally->replay_faults += turn->outcome == TAC_TURN_PAUSED || turn->fault.status == TAC_ERROR_SYSTEM ||
                            turn->warning.status == TAC_ERROR_SYSTEM;
}

static void on_turn_taken(void *context)
{
    tac_runner *runner = context;
    tac_runners *runners = runner->runners;
    tac_room *room = runner->room;
    tac_context_set_time(&runners->hub->context, uv_hrtime());
    tally_turn(runner, &runners->hub->context.tally);
    tac_hub_end_turn(runners->hub, room, runner->started);
    runners->has_freed |= room->is_unloaded;
    if (tac_room_wants_sync(room)) {
        room->is_syncing = true;
        run(runner, &runner->sync);
    }
    if (tac_room_claim_round(room))
        run(runner, &runner->round);
    if (runners->on_turn)
        runners->on_turn(runners->on_turn_context, room);
    tend(runner);
}

static void begin_due_turns(void *context)
{
    tac_runners *runners = context;
    uint64_t now = uv_hrtime(), next = TAC_NEVER;
    tac_context_set_time(&runners->hub->context, now);
    for (size_t i = 0; i < runners->diary.count; i++) {
        tac_appointment *appointment = &runners->diary.items[i];
        tac_runner *runner = appointment->runner;
        if (appointment->due <= now)
            appointment->due = tac_room_due(runner->room);
        if (appointment->due <= now) {
            appointment->due = TAC_NEVER;
            tac_room_begin_turn(runner->room);
            run(runner, &runner->turn);
        }
        next = appointment->due < next ? appointment->due : next;
    }
    if (next != TAC_NEVER)
        tac_alarm_set(&runners->alarm, next);
}

/* glibc keeps a heap for each thread, and each would stay as large as it has ever been. */
static void trim_heaps(void *context)
{
    (void)context;
#if defined(__GLIBC__)
    malloc_trim(0);
#endif
}

static void on_trimmed(void *context)
{
    tac_runners *runners = context;
    runners->next_trim = runners->hub->context.now + TRIM_INTERVAL;
}

void tac_runners_sweep(tac_runners *runners)
{
    if (!runners->has_freed || runners->trim.is_busy || runners->hub->context.now < runners->next_trim)
        return;
    runners->has_freed = false;
    runners->trim = (tac_job){.work = trim_heaps, .finish = on_trimmed, .context = runners};
    tac_workers_run(&runners->workers, &runners->trim);
}

int tac_runners_init(tac_runners *runners, uv_loop_t *loop, tac_hub *hub)
{
    runners->hub = hub;
    runners->alarm.ring = begin_due_turns;
    runners->alarm.context = runners;
    int code = tac_workers_start(&runners->workers, loop);
    return code == 0 ? tac_alarm_init(&runners->alarm, loop) : code;
}

void tac_runners_free(tac_runners *runners)
{
    for (size_t i = 0; i < runners->diary.count; i++)
        free(runners->diary.items[i].runner);
    free(runners->diary.items);
    tac_alarm_free(&runners->alarm);
}

tac_status tac_runners_add(tac_runners *runners, tac_room *room, tac_error *error)
{
    tac_runner *runner = TAC_LIST_RESERVE(runners->diary, 1) ? malloc(sizeof *runner) : NULL;
    if (!runner) {
        tac_hub_remove_room(runners->hub, room);
        return tac_out_of_memory(error);
    }
    *runner = (tac_runner){.runners = runners,
                           .place = runners->diary.count,
                           .room = room,
                           .turn = {.work = take_turn, .finish = on_turn_taken, .context = runner},
                           .sync = {.work = sync_replay, .finish = on_synced, .context = runner},
                           .build = {.work = build, .finish = on_built, .context = runner},
                           .round = {.work = answer_round, .finish = on_answered, .context = runner}};
    runners->diary.items[runners->diary.count++] = (tac_appointment){TAC_NEVER, runner};
    room->driver = (tac_link){schedule, runner};
    if (runners->is_running) {
        tac_room_open(room);
        schedule(runner);
    }
    return TAC_OK;
}

void tac_runners_start(tac_runners *runners)
{
    runners->is_running = true;
    for (size_t i = 0; i < runners->diary.count; i++) {
        tac_room_open(runners->diary.items[i].runner->room);
        schedule(runners->diary.items[i].runner);
    }
}
