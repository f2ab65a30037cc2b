#include <stdlib.h>

#include <tactus/internal/replay.h>

#include "simulator/game.h"
#include "simulator/ledger.h"

/* Partitions and crashes end with the storm; loss and delay never do. */
#define PATIENCE (600 * SECONDS)

/* Half of all links are within a tenth of the worst delay, and one in eight has the worst of all. */
static tac_impairment_config roll_network(stage *s)
{
    tac_impairment_config network = tac_impairment_config_default();
    bool worst = stage_roll(s, 7) == 0;
    uint64_t longest = stage_roll(s, 1) ? 2 * SECONDS : 200 * MILLISECONDS;
    uint64_t delay = worst ? 2 * SECONDS : stage_roll(s, longest);
    network.jitter = stage_roll(s, delay / 4);
    network.delay = delay - network.jitter;
    network.loss = worst ? 25 * TAC_PERCENT : (uint32_t)stage_roll(s, 25) * TAC_PERCENT;
    network.burst = (uint32_t)stage_roll(s, 5);
    network.duplicates = (uint32_t)stage_roll(s, 10) * TAC_PERCENT;
    network.reordering = (uint32_t)stage_roll(s, 10) * TAC_PERCENT;
    return network;
}

static void add_player(trial *t)
{
    stage *s = t->stage;
    player *p = &t->players[t->player_count++];
    bool udp = stage_roll(s, 2) > 0;
    *p = (player){.trial = t,
                  .seat = seat_add(s, udp, roll_network(s)),
                  .join = tac_join_default(),
                  .prediction = tac_prediction_default()};
    p->seat->hear = player_hear;
    p->seat->owner = p;
    /* The witness has its state before anybody acts. */
    p->starts_at = s->now + 200 * MILLISECONDS + stage_roll(s, 3 * SECONDS);
    p->join.mode = stage_roll(s, 3) > 0 ? TAC_MODE_LOCKSTEP : TAC_MODE_SNAPSHOTS;
    p->join.budget = stage_roll(s, 1) ? 6000 : 0;
    p->join.decompress = stage_roll(s, 1) ? tac_zstd_decompress : NULL;
    p->join.prediction = stage_roll(s, 1) ? &p->prediction : NULL;
    p->prediction.hooks = &t->client_hooks;
    p->prediction.max_delay = (uint32_t)stage_roll(s, 3);
    p->prediction.max_ticks = 1 + (uint32_t)stage_roll(s, 11);
}

static void cause_trouble(trial *t)
{
    stage *s = t->stage;
    player *p = &t->players[stage_roll(s, t->player_count - 1)];
    uint64_t kind = stage_roll(s, 7);
    if (kind < 3) {
        p->seat->cut_until = s->now + stage_roll(s, (kind == 0 ? 25 : 3) * SECONDS);
        t->sums->partitions++;
    } else if (kind < 6) {
        seat_reset(p->seat);
    } else if (kind == 6 && p->seat->session) {
        player_crash(p);
        if (stage_roll(s, 1))
            p->secret[0] = '\0';
        t->sums->crashes++;
    } else {
        player_corrupt(p);
    }
}

static tac_request *waiting_push(const tac_room *room)
{
    for (size_t i = 0; i < room->inbox.heap.count; i++) {
        tac_request *request = room->inbox.heap.items[i];
        if (request->has_command && request->status == TAC_OK &&
            tac_command_spawn_count(&request->command) == 0)
            return request;
    }
    return NULL;
}

static void drop_kept_messages(const tac_room *room)
{
    for (size_t i = 0; i < room->members.count; i++) {
        tac_backlog *backlog = &room->members.items[i]->backlog;
        if (backlog->frames.count > backlog->first + 2)
            tac_packet_release(backlog->frames.items[--backlog->frames.count].packet);
    }
}

/* Returns whether it has done its harm. */
static bool plant(trial *t, planted_bug bug)
{
    tac_room *room = t->stage->room;
    tac_request *request = waiting_push(room);
    const tac_command idle = game_push(2, (tac_vec3){bug == DRIFTS, 0, 0});
    if (bug == SKIPS_ON_RESUME)
        drop_kept_messages(room);
    if (!request || bug == SKIPS_ON_RESUME)
        return false;
    if (bug == DRIFTS)
        return tac_world_apply(room->simulation.world, &idle, NULL, NULL) == TAC_OK;
    if (bug == REPEATS_A_COMMAND)
        return tac_rules_submit(&room->simulation.rules, &request->command, NULL, NULL) == TAC_OK &&
               request->command.batch.commands[0].body.id != 2;
    request->command = request->command.batch.commands[0];
    return true;
}

static void step(trial *t, bool busy)
{
    stage_step(t->stage);
    witness_listen(t);
    for (size_t i = 0; i < t->player_count; i++)
        player_run(&t->players[i], busy);
}

static void weather_storm(trial *t, planted_bug bug)
{
    stage *s = t->stage;
    uint64_t end = s->now + 6 * SECONDS, next_trouble = s->now;
    /* A slow link needs longer, to join before the storm is over. */
    for (size_t i = 0; i < t->player_count; i++)
        end += 4 * t->players[i].seat->network.delay;
    while (s->now < end && t->failure.status == TAC_OK) {
        step(t, true);
        if (s->now >= next_trouble) {
            cause_trouble(t);
            next_trouble = s->now + stage_roll(s, 5 * SECONDS);
        }
        if (bug != NO_BUG && plant(t, bug))
            bug = NO_BUG;
    }
}

/* Runs until every player has settled and has this tick, and returns the room's. */
static uint64_t settle(trial *t, uint64_t tick)
{
    stage *s = t->stage;
    uint64_t given_up = s->now + PATIENCE;
    for (size_t settled = 0; settled < t->player_count && t->failure.status == TAC_OK;) {
        step(t, false);
        settled = 0;
        for (size_t i = 0; i < t->player_count; i++) {
            player *p = &t->players[i];
            bool done = player_is_settled(p) && p->last_tick >= tick;
            CHECK(t, done || s->now < given_up, "player %U is stuck at tick %U of %U", (uint64_t)i,
                  p->last_tick, s->room->tick);
            settled += done;
        }
    }
    return s->room->tick;
}

static void audit_deeds(trial *t)
{
    for (size_t i = 0; i < t->deeds.count; i++) {
        const deed *done = &t->deeds.items[i];
        CHECK(t, !done->answered || done->times == done->accepted, "deed %U was %s, and happened %u times",
              (uint64_t)i, done->accepted ? "accepted" : "refused", done->times);
        CHECK(t, !done->accepted || done->tick == done->seen_at, "deed %U was answered with another tick",
              (uint64_t)i);
        *(done->is_message ? &t->sums->messages : &t->sums->commands) += done->times;
    }
}

static void play(trial *t, planted_bug bug)
{
    weather_storm(t, bug);
    uint64_t calm = settle(t, 0);
    if (t->failure.status != TAC_OK)
        return;
    for (size_t i = 0; i < t->player_count; i++) {
        t->players[i].awaited_verdicts = t->players[i].verdicts.count;
        /* A snapshot may overtake the events before it, and results may not. */
        player_look(&t->players[i]);
    }
    /* Long enough for what was predicted by then to be judged. */
    uint64_t last = calm + 20;
    settle(t, last);
    for (size_t i = 0; i < t->player_count && t->failure.status == TAC_OK; i++)
        player_audit(&t->players[i], calm);
    audit_deeds(t);
    t->sums->ticks += t->stage->room->tick;
    t->sums->checksums += tac_world_checksum(t->stage->room->simulation.world);
}

bool run_trial(uint64_t seed, planted_bug bug, bool verbose, tally *sums, tac_error *failure)
{
    static const uint32_t tick_rates[] = {10, 10, 10, 20, 20, 20, 30, 60};
    stage *s = stage_create(seed);
    trial t = {.stage = s, .hooks = tac_hooks_default(), .client_hooks = tac_hooks_default(), .sums = sums};
    t.hooks.context = &t;
    t.hooks.before_step = t.client_hooks.before_step = game_steer;
    t.hooks.after_step = witness_step;
    tac_scene scene = game_scene(tick_rates[stage_roll(s, 7)]);
    s->verbose = verbose;
    s->step = 8 * MILLISECONDS;
    s->slowest_work = stage_roll(s, 16 * MILLISECONDS);
    s->room_config.hooks = &t.hooks;
    stage_open(s, &scene);
    witness_join(&t);
    for (uint64_t count = 2 + stage_roll(s, MOST_PLAYERS - 2); count > 0; count--)
        add_player(&t);

    play(&t, bug);

    for (size_t i = 0; i < t.player_count; i++) {
        if (t.players[i].seat->session)
            player_crash(&t.players[i]);
        free(t.players[i].events.items);
        free(t.players[i].verdicts.items);
    }
    tac_peer_destroy(t.witness);
    stage_destroy(s);
    tac_scene_free(&scene);
    free(t.deeds.items);
    free(t.truth.items);
    tac_arena_free(&t.arena);
    *failure = t.failure;
    return t.failure.status == TAC_OK;
}
