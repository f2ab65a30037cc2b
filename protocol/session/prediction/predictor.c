#include "session/prediction/predictor.h"

#include <math.h>
#include <stdlib.h>

#include <tactus/convert.h>
#include <tactus/internal/sized.h>

static tac_status check_settings(const tac_prediction *settings, tac_error *error)
{
    if (settings->max_ticks < 1 || settings->max_ticks > TAC_MOST_PREDICTED_TICKS)
        return tac_fail(error, TAC_ERROR_INVALID, "prediction.max_ticks", "%u is not from 1 to %u",
                        settings->max_ticks, (uint32_t)TAC_MOST_PREDICTED_TICKS);
    if (settings->max_delay < settings->min_delay || settings->max_delay > TAC_MOST_DELAY)
        return tac_fail(error, TAC_ERROR_INVALID, "prediction.max_delay",
                        "%u is not from min_delay, %u, to %u", settings->max_delay, settings->min_delay,
                        (uint32_t)TAC_MOST_DELAY);
    if (settings->snap_distance < 0)
        return tac_fail(error, TAC_ERROR_INVALID, "prediction.snap_distance", "must not be negative");
    return TAC_OK;
}

tac_status tac_predictor_create(const tac_prediction *settings, const tac_host *host, tac_notices *notices,
                                tac_predictor **predictor, tac_error *error)
{
    tac_prediction known = tac_prediction_default();
    tac_status status = tac_read_sized(&known, settings, "tac_prediction", error);
    if (status == TAC_OK)
        status = tac_check_sized(known.hooks, sizeof *known.hooks, "tac_hooks", error);
    if (status == TAC_OK)
        status = check_settings(&known, error);
    if (status != TAC_OK)
        return status;
    tac_predictor *made = malloc(sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    *made = (tac_predictor){
        .settings = known,
        .checksums = calloc(known.max_ticks + 1, sizeof *made->checksums),
        .changed_at = UINT64_MAX,
        .guesses.hooks = tac_hooks_default(),
        .foresight = {.notices = notices, .tolerance = known.event_tolerance},
        .smoothing = {.half_life = known.smoothing, .snap_distance = tac_to_double(known.snap_distance)}};
    if (known.hooks)
        tac_copy_sized(&made->guesses.hooks, known.hooks);
    status = made->checksums ? tac_world_create(NULL, host, &made->world, error) : tac_out_of_memory(error);
    if (status == TAC_OK)
        status = tac_world_create(NULL, host, &made->opened, error);
    if (status == TAC_OK)
        *predictor = made;
    else
        tac_predictor_destroy(made);
    return status;
}

void tac_predictor_destroy(tac_predictor *predictor)
{
    if (!predictor)
        return;
    tac_world_destroy(predictor->world);
    tac_world_destroy(predictor->opened);
    free(predictor->checksums);
    tac_actions_free(&predictor->actions);
    tac_guesses_free(&predictor->guesses);
    tac_foresight_free(&predictor->foresight);
    tac_smoothing_free(&predictor->smoothing);
    free(predictor);
}

void tac_predictor_add(tac_predictor *predictor, tac_action action)
{
    tac_actions_add(&predictor->actions, action);
    if (action.tick < predictor->changed_at)
        predictor->changed_at = action.tick;
}

static void see_id(tac_predictor *predictor, tac_id id)
{
    if (tac_id_issuer(id) == TAC_SERVER_ISSUER && tac_id_counter(id) > predictor->server_ids_used)
        predictor->server_ids_used = tac_id_counter(id);
}

void tac_predictor_see_command(tac_predictor *predictor, const tac_command *command)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(command, &count);
    for (uint32_t i = 0; i < count; i++)
        if (tac_command_id_count(&parts[i]) > 0)
            see_id(predictor, tac_command_id(&parts[i]) + tac_command_id_count(&parts[i]) - 1);
}

void tac_predictor_see_state(tac_predictor *predictor, const tac_world *confirmed)
{
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(confirmed, i, &body); i++)
        see_id(predictor, body.id);
}

void tac_predictor_settle(tac_predictor *predictor, uint64_t confirmed_tick)
{
    tac_actions_settle(&predictor->actions, confirmed_tick, predictor->settings.max_ticks);
    tac_foresight_judge(&predictor->foresight, confirmed_tick, confirmed_tick);
}

static uint64_t *checksum_of(const tac_predictor *predictor, uint64_t tick)
{
    return &predictor->checksums[tick % (predictor->settings.max_ticks + 1)];
}

static tac_status close_tick(tac_predictor *predictor, uint64_t confirmed_tick, tac_error *error)
{
    tac_world *world = predictor->world;
    tac_status status =
        tac_actions_apply(&predictor->actions, world, tac_world_tick(world) == confirmed_tick, error);
    if (status == TAC_OK)
        status = tac_world_step(world, error);
    if (status != TAC_OK)
        return status;
    predictor->steps++;
    *checksum_of(predictor, tac_world_tick(world)) = tac_world_checksum(world);
    tac_foresight_predict(&predictor->foresight, world);
    return TAC_OK;
}

/* `noted_tick` is where the picture stood before a rollback, or 0. */
static tac_status run_to(tac_predictor *predictor, const tac_world *confirmed, uint64_t target,
                         uint64_t noted_tick, tac_error *error)
{
    tac_world *world = predictor->world;
    tac_status status = TAC_OK;
    for (uint64_t tick = tac_world_tick(world); status == TAC_OK && tick < target; tick++) {
        if (tick == noted_tick && noted_tick > 0)
            tac_smoothing_absorb(&predictor->smoothing, world);
        tac_guesses_open_tick(&predictor->guesses, tick == tac_world_tick(confirmed) ? confirmed : world,
                              world);
        if (tick + 1 == target)
            status = tac_world_copy(predictor->opened, world, error);
        if (status == TAC_OK)
            status = close_tick(predictor, tac_world_tick(confirmed), error);
    }
    if (status == TAC_OK && noted_tick == target)
        tac_smoothing_absorb(&predictor->smoothing, world);
    return status;
}

static tac_status roll_back(tac_predictor *predictor, const tac_world *confirmed, uint64_t target,
                            tac_error *error)
{
    uint64_t from = tac_world_tick(confirmed),
             shown = predictor->running ? tac_world_tick(predictor->world) : 0;
    bool corrects = shown >= from && shown <= target && predictor->running;
    if (corrects)
        tac_smoothing_note(&predictor->smoothing, predictor->world);
    predictor->rollbacks += predictor->running && shown >= from;
    predictor->guesses.ids_used = predictor->server_ids_used;
    tac_foresight_doubt_from(&predictor->foresight, 0);
    tac_status status = tac_world_copy(predictor->world, confirmed, error);
    return status == TAC_OK ? run_to(predictor, confirmed, target, corrects ? shown : 0, error) : status;
}

static tac_status redo_last_tick(tac_predictor *predictor, uint64_t confirmed_tick, tac_error *error)
{
    tac_foresight_doubt_from(&predictor->foresight, tac_world_tick(predictor->world));
    tac_status status = tac_world_copy(predictor->world, predictor->opened, error);
    return status == TAC_OK ? close_tick(predictor, confirmed_tick, error) : status;
}

/* Only the newest confirmed tick matters: if that is as predicted, so is all that was built on it. */
static bool still_holds(const tac_predictor *predictor, const tac_world *confirmed, uint64_t target)
{
    uint64_t from = tac_world_tick(confirmed), last = tac_world_tick(predictor->world);
    return predictor->running && from >= predictor->base_tick && from <= last && last <= target &&
           *checksum_of(predictor, from) == tac_world_checksum(confirmed) &&
           predictor->changed_at >= last + (from == last);
}

static uint64_t choose_target(const tac_predictor *predictor, uint64_t confirmed_tick, double shown)
{
    uint64_t last = predictor->running ? tac_world_tick(predictor->world) : 0;
    uint64_t target = (uint64_t)ceil(shown), furthest = confirmed_tick + predictor->settings.max_ticks;

    /* Ticks are coming faster than they are predicted, so the time is better spent on catching up. */
    if (target > furthest && confirmed_tick >= last && confirmed_tick > predictor->base_tick + 1)
        return confirmed_tick + 1;
    if (target < last)
        target = last;
    if (target > furthest)
        return furthest;
    return target > confirmed_tick ? target : confirmed_tick + 1;
}

tac_status tac_predictor_run(tac_predictor *predictor, const tac_world *confirmed, double shown, double now,
                             tac_error *error)
{
    tac_smoothing_fade(&predictor->smoothing, fmax(now - predictor->now, 0));
    uint64_t from = tac_world_tick(confirmed), target = choose_target(predictor, from, shown);
    tac_status status = TAC_OK;
    if (still_holds(predictor, confirmed, target)) {
        if (predictor->changed_at == tac_world_tick(predictor->world))
            status = redo_last_tick(predictor, from, error);
        if (status == TAC_OK)
            status = run_to(predictor, confirmed, target, 0, error);
    } else {
        status = roll_back(predictor, confirmed, target, error);
    }
    *checksum_of(predictor, from) = tac_world_checksum(confirmed);
    tac_foresight_judge(&predictor->foresight, from, target);
    predictor->running = status == TAC_OK;
    predictor->base_tick = from;
    predictor->changed_at = UINT64_MAX;
    predictor->now = now;
    predictor->fraction = shown > 0 ? fmin(fmax(shown - (double)(target - 1), 0), 1) : 1;
    return status;
}
