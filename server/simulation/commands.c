/* Applying a tick's commands: the scene's, the hooks' and the clients'. */
#include "simulation/permission.h"

#include "simulation/simulation.h"
#include <tactus/internal/search.h>

static uint64_t coming_tick(const tac_simulation *simulation)
{
    return tac_world_tick(simulation->world) + 1;
}

/* Running out of memory is the one refusal that a replay would not repeat. */
static tac_status apply(tac_simulation *simulation, tac_replay_entry entry, tac_id *spawned, tac_error *error)
{
    entry.status = tac_world_apply(simulation->world, entry.command, spawned, error);
    if (entry.status == TAC_OK) {
        entry.kind = TAC_ENTRY_APPLIED;
        tac_lockstep_log_command(&simulation->log, entry.sender, entry.sequence, entry.command);
    } else {
        entry.kind = entry.status == TAC_ERROR_MEMORY ? TAC_ENTRY_REJECTED : TAC_ENTRY_REFUSED;
        entry.text = error->message;
    }
    tac_recorder_add_entry(&simulation->recorder, &entry);
    return entry.status;
}

static tac_replay_entry entry_for(const tac_request *request, tac_entry_kind kind)
{
    return (tac_replay_entry){.kind = kind,
                              .sender = request->issuer,
                              .sequence = request->sequence,
                              .asked = request->asked,
                              .arrived = request->arrived,
                              .command = request->has_command ? &request->command : NULL,
                              .status = request->status,
                              .text = request->text,
                              .role = kind == TAC_ENTRY_JOINED ? request->role : 0,
                              .to = request->to,
                              .payload = kind == TAC_ENTRY_REJECTED ? NULL : request->payload.bytes,
                              .payload_size =
                                  kind == TAC_ENTRY_REJECTED ? 0 : (uint32_t)request->payload.size,
                              .body = request->body.id,
                              .access = request->access};
}

static void record(tac_simulation *simulation, const tac_request *request, tac_entry_kind kind)
{
    tac_replay_entry entry = entry_for(request, kind);
    tac_recorder_add_entry(&simulation->recorder, &entry);
}

static tac_status carry_out(tac_simulation *simulation, tac_request *request, tac_error *error)
{
    if (request->kind == TAC_REQUEST_COMMAND)
        return apply(simulation, entry_for(request, TAC_ENTRY_APPLIED), &request->spawned, error);
    bool is_message = request->kind == TAC_REQUEST_MESSAGE;
    request->status = is_message ? tac_run_message(simulation, request, error)
                                 : tac_run_control(simulation, request, error);
    tac_entry_kind done = is_message ? TAC_ENTRY_MESSAGE : TAC_ENTRY_LENT;
    record(simulation, request, request->status == TAC_OK ? done : TAC_ENTRY_REJECTED);
    return request->status;
}

static void run_submitted(tac_simulation *simulation)
{
    tac_requests *submitted = &simulation->rules.submitted;
    for (size_t i = 0; i < submitted->count; i++) {
        tac_request *request = submitted->items[i];
        request->arrived = tac_world_tick(simulation->world);
        tac_error error;
        if (carry_out(simulation, request, &error) != TAC_OK && request->has_command &&
            simulation->hooks.refused)
            simulation->hooks.refused(simulation->hooks.context, &request->command, &error);
    }
    tac_requests_clear(submitted);
}

static void run_scene(tac_simulation *simulation, tac_turn *turn)
{
    uint32_t count = 0;
    const tac_scene_command *due = tac_scene_commands_at(simulation->scene, coming_tick(simulation), &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_replay_entry entry = {.sequence = due[i].index, .asked = due[i].tick, .command = &due[i].command};
        tac_error error;
        if (apply(simulation, entry, NULL, &error) != TAC_OK) {
            tac_error_within_item(&error, "commands", due[i].index);
            tac_fail(&turn->warning, error.status, NULL, "the scene's %s: %s", error.field, error.message);
        }
    }
}

void tac_run_opening_commands(tac_simulation *simulation, tac_turn *turn)
{
    tac_lockstep_log_begin(&simulation->log);
    if (simulation->scene)
        run_scene(simulation, turn);
    run_submitted(simulation);
    if (simulation->hooks.before_step)
        simulation->hooks.before_step(simulation->hooks.context, simulation->world, &simulation->rules);
    run_submitted(simulation);
}

static tac_status admit(const tac_simulation *simulation, const tac_request *request, tac_error *error)
{
    if (request->expires != 0 && request->expires < coming_tick(simulation))
        return tac_fail(error, TAC_ERROR_EXPIRED, "expires",
                        "it expired at tick %U, and could not run before %U", request->expires,
                        coming_tick(simulation));
    if (request->role == TAC_ROLE_BACKEND || request->kind != TAC_REQUEST_COMMAND)
        return TAC_OK;
    tac_status status = tac_check_permission(simulation->world, &simulation->loans, request,
                                             simulation->max_player_bodies, error);
    return status == TAC_OK ? tac_scene_names_check(&simulation->scene_names, &request->command, error)
                            : status;
}

static void hear_message(tac_simulation *simulation, const tac_request *request)
{
    bool for_server = request->to == TAC_SAY_TO_BACKENDS || request->to == TAC_SAY_TO_ALL;
    if (for_server && simulation->hooks.message)
        simulation->hooks.message(simulation->hooks.context, request->issuer, request->payload,
                                  &simulation->rules);
    run_submitted(simulation);
}

static void run_numbered(tac_simulation *simulation, tac_request *request)
{
    tac_error error;
    if (request->status == TAC_OK && admit(simulation, request, &error) != TAC_OK)
        tac_request_refuse(request, &error);
    if (request->status != TAC_OK)
        record(simulation, request, TAC_ENTRY_REJECTED);
    else if (carry_out(simulation, request, &error) != TAC_OK)
        tac_request_refuse(request, &error);
    else if (request->kind == TAC_REQUEST_MESSAGE)
        hear_message(simulation, request);
    else if (request->kind == TAC_REQUEST_COMMAND)
        tac_holds_note(&simulation->holds, simulation->world, request->issuer, &request->command);
}

static uint32_t first_body_of(const tac_world *world, uint32_t issuer)
{
    uint32_t low = 0;
    tac_body_info info = tac_body_info_default();
    TAC_LOWER_BOUND(low, tac_world_body_count(world),
                    tac_world_body_at(world, middle, &info) && tac_id_issuer(info.id) < issuer);
    return low;
}

static void despawn_bodies_of(tac_simulation *simulation, uint32_t issuer)
{
    tac_command despawn = tac_command_default(TAC_DESPAWN);
    tac_body_info info = tac_body_info_default();
    for (uint32_t i = first_body_of(simulation->world, issuer);
         tac_world_body_at(simulation->world, i, &info) && tac_id_issuer(info.id) == issuer; i++) {
        despawn.body.id = info.id;
        tac_rules_submit(&simulation->rules, &despawn, NULL, NULL);
    }
    run_submitted(simulation);
}

static void despawn_media_of(tac_simulation *simulation, uint32_t issuer)
{
    tac_command despawn = tac_command_default(TAC_DESPAWN_MEDIUM);
    tac_medium_info info = tac_medium_info_default();
    for (uint32_t i = 0; tac_world_medium_at(simulation->world, i, &info); i++) {
        despawn.despawn_medium.medium.id = info.id;
        if (tac_id_issuer(info.id) == issuer)
            tac_rules_submit(&simulation->rules, &despawn, NULL, NULL);
    }
    run_submitted(simulation);
}

static void let_go_for(tac_simulation *simulation, uint32_t issuer)
{
    tac_command unpin = tac_command_default(TAC_UNPIN);
    for (tac_hold hold; tac_holds_take(&simulation->holds, issuer, &hold);) {
        unpin.unpin.medium.id = hold.medium;
        unpin.unpin.key = hold.key;
        tac_rules_submit(&simulation->rules, &unpin, NULL, NULL);
    }
    run_submitted(simulation);
}

static void run_join(tac_simulation *simulation, const tac_request *request)
{
    record(simulation, request, TAC_ENTRY_JOINED);
    if (request->role == TAC_ROLE_PLAYER)
        tac_tell_loans(simulation, request->issuer, request->role);
    const tac_hooks *hooks = &simulation->hooks;
    if (hooks->joined)
        hooks->joined(hooks->context, request->issuer, request->role, request->text, &simulation->rules);
    run_submitted(simulation);
}

static void run_leave(tac_simulation *simulation, const tac_request *request)
{
    record(simulation, request, TAC_ENTRY_LEFT);
    tac_loans_end(&simulation->loans, request->issuer);
    if (simulation->hooks.left)
        simulation->hooks.left(simulation->hooks.context, request->issuer, &simulation->rules);
    run_submitted(simulation);
    let_go_for(simulation, request->issuer);
    if (request->role != TAC_ROLE_PLAYER || simulation->keep_bodies)
        return;
    despawn_media_of(simulation, request->issuer);
    despawn_bodies_of(simulation, request->issuer);
}

void tac_run_requests(tac_simulation *simulation, tac_turn *turn)
{
    while (turn->requests_run < turn->requests.count) {
        tac_request *request = turn->requests.items[turn->requests_run++];
        if (tac_request_is_numbered(request))
            run_numbered(simulation, request);
        else if (request->kind == TAC_REQUEST_JOIN)
            run_join(simulation, request);
        else if (request->kind == TAC_REQUEST_RETURN)
            tac_tell_loans(simulation, request->issuer, request->role);
        else
            run_leave(simulation, request);
    }
}
