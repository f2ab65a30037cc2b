#include "loop/opener.h"

#include <stdlib.h>

#include <tactus/internal/sized.h>

tac_status tac_opener_init(tac_opener *opener, tac_runners *runners, const tac_room_config *defaults,
                           tac_error *error)
{
    *opener = (tac_opener){.runners = runners,
                           .defaults = tac_room_config_default(),
                           .host = tac_host_default(),
                           .hooks = tac_hooks_default()};
    tac_room_config *config = &opener->defaults;
    tac_status status = tac_read_sized(config, defaults, "tac_room_config", error);
    if (status == TAC_OK)
        status = tac_read_sized(&opener->host, config->host, "tac_host", error);
    if (status == TAC_OK)
        status = tac_read_sized(&opener->hooks, config->hooks, "tac_hooks", error);
    if (status != TAC_OK)
        return status;
    if (config->record_directory && !(opener->directory = strdup(config->record_directory)))
        return tac_out_of_memory(error);
    config->host = &opener->host;
    config->hooks = &opener->hooks;
    config->record_directory = opener->directory;
    config->name = NULL;
    config->saved_world = (tac_bytes){0};
    status = opener->directory ? tac_replay_folder_prepare(opener->directory, error) : TAC_OK;
    return tac_blame_setting(status, "record_directory", error);
}

void tac_opener_free(tac_opener *opener)
{
    tac_found_replays_free(&opener->found);
    free(opener->directory);
}

static void create(void *context)
{
    tac_opening *opening = context;
    const tac_limits *limits = &opening->opener->runners->hub->context.limits;
    opening->error.status = tac_room_create(&opening->order, limits, &opening->room, &opening->error);
}

static void on_created(void *context)
{
    tac_opening *opening = context;
    tac_runners *runners = opening->opener->runners;
    tac_error *error = &opening->error;
    tac_context_set_time(&runners->hub->context, uv_hrtime());
    tac_status status = error->status;
    if (status == TAC_OK)
        status = tac_hub_adopt_room(runners->hub, opening->room, error);
    else
        tac_hub_cancel_room(runners->hub, opening->order.config.name);
    if (status == TAC_OK)
        status = tac_runners_add(runners, opening->room, error);
    opening->done(opening, status == TAC_OK ? opening->room : NULL, error);
}

static void start(tac_opener *opener, tac_opening *opening)
{
    opening->opener = opener;
    opening->job = (tac_job){.work = create, .finish = on_created, .context = opening};
    tac_workers_run(&opener->runners->workers, &opening->job);
}

tac_status tac_opener_open(tac_opener *opener, tac_opening *opening, tac_error *error)
{
    tac_status status = tac_hub_reserve_room(opener->runners->hub, opening->order.config.name, error);
    if (status == TAC_OK)
        start(opener, opening);
    return status;
}

static void pass_over(tac_hub *hub, const char *room, const tac_error *cause)
{
    hub->rooms_set_aside += cause->status != TAC_ERROR_NOT_FOUND && cause->status != TAC_ERROR_TAKEN;
    if (cause->status != TAC_ERROR_NOT_FOUND)
        TAC_LOG(&hub->context, TAC_LOG_WARNING, "room %s: not recovered: %s", room, cause->message);
}

static void on_recovered(tac_opening *opening, tac_room *room, const tac_error *error);

/* Takes over the opening. What a stop overtakes is left as it is, for the next start. */
static void recover_next(tac_opener *opener, tac_opening *opening)
{
    tac_hub *hub = opener->runners->hub;
    for (; hub->stopping && opener->started < opener->found.count; hub->recovering--)
        tac_hub_cancel_room(hub, opener->found.items[opener->started++].room);
    if (opener->started == opener->found.count) {
        free(opening);
        return;
    }
    const tac_found_replay *replay = &opener->found.items[opener->started++];
    *opening =
        (tac_opening){.order = {.config = opener->defaults, .source = TAC_ROOM_RECORDED, .replay = *replay},
                      .done = on_recovered};
    opening->order.config.name = replay->room;
    opening->order.config.last_tick = 0;
    start(opener, opening);
}

static void on_recovered(tac_opening *opening, tac_room *room, const tac_error *error)
{
    tac_hub *hub = opening->opener->runners->hub;
    hub->recovering--;
    if (!room)
        pass_over(hub, opening->order.config.name, error);
    recover_next(opening->opener, opening);
}

static void reserve_names(tac_hub *hub, tac_found_replays *found)
{
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        const tac_found_replay replay = found->items[i];
        tac_error error;
        if (tac_hub_reserve_room(hub, replay.room, &error) == TAC_OK) {
            found->items[kept++] = replay;
            continue;
        }
        if (error.status != TAC_ERROR_TAKEN)
            pass_over(hub, replay.room, &error);
        free(replay.path);
    }
    hub->recovering = found->count = kept;
}

tac_status tac_opener_recover_all(tac_opener *opener, tac_error *error)
{
    if (!opener->defaults.durable || !opener->directory)
        return TAC_OK;
    tac_status status = tac_find_open_matches(opener->directory, NULL, &opener->found, error);
    if (status != TAC_OK)
        return status;
    reserve_names(opener->runners->hub, &opener->found);
    for (unsigned cores = uv_available_parallelism(); cores > 0 && opener->started < opener->found.count;
         cores--) {
        tac_opening *opening = malloc(sizeof *opening);
        if (!opening)
            return opener->started > 0 ? TAC_OK : tac_out_of_memory(error);
        recover_next(opener, opening);
    }
    return TAC_OK;
}
