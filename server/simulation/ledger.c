/* What a keyframe holds of a room besides its world. docs/rooms.md gives the format. */
#include "simulation/simulation.h"

static void write_holds(const tac_holds *holds, tac_buffer *out)
{
    tac_pack_list(out, (uint32_t)holds->count);
    for (size_t i = 0; i < holds->count; i++) {
        TAC_PACK_TUPLE(out, 1, holds->items[i].issuer, holds->items[i].medium);
        tac_pack_text(out, holds->items[i].key);
    }
}

/* Only who holds what: after a restart each is let go until its sender speaks again. */
static void write_inputs(const tac_input_samples *inputs, tac_buffer *out)
{
    tac_pack_list(out, (uint32_t)inputs->count);
    for (size_t i = 0; i < inputs->count; i++)
        TAC_PACK_TUPLE(out, 0, inputs->items[i].issuer, inputs->items[i].body);
}

static void write_submitted(const tac_requests *submitted, tac_buffer *out)
{
    tac_pack_list(out, (uint32_t)submitted->count);
    for (size_t i = 0; i < submitted->count; i++)
        tac_request_pack(submitted->items[i], out);
}

static void write_scene(const tac_scene *scene, uint64_t tick, tac_buffer *out)
{
    uint32_t end = scene ? scene->command_count : 0, first = end;
    while (first > 0 && scene->commands[first - 1].tick > tick)
        first--;
    tac_pack_list(out, end - first);
    for (uint32_t i = first; i < end; i++) {
        TAC_PACK_TUPLE(out, 1, scene->commands[i].tick, scene->commands[i].index);
        out->failed |= tac_command_encode(out, &scene->commands[i].command, NULL) != TAC_OK;
    }
}

void tac_ledger_write(const tac_simulation *simulation, tac_bytes roster, bool opens_part, tac_buffer *out)
{
    TAC_PACK_TUPLE(out, 6, simulation->rules.sequence, simulation->rules.spawns, simulation->keep_bodies);
    tac_loans_write(&simulation->loans, out);
    write_holds(&simulation->holds, out);
    write_inputs(&simulation->held_inputs, out);
    write_submitted(&simulation->rules.submitted, out);
    tac_buffer_append(out, roster.bytes, roster.size);
    if (opens_part && simulation->is_durable)
        write_scene(simulation->scene, tac_world_tick(simulation->world), out);
    else
        tac_pack_nil(out);
}

static bool read_loans(tac_tuple loans, tac_simulation *simulation)
{
    while (loans.left > 0) {
        tac_tuple tuple = tac_tuple_take_tuple(&loans);
        tac_loan loan = {.body = tac_tuple_take_whole(&tuple, TAC_MAX_ID)};
        loan.to = (uint32_t)tac_tuple_take_whole(&tuple, UINT32_MAX);
        loan.access = (tac_access)tac_tuple_take_whole(&tuple, TAC_ACCESS_COMMANDS);
        if (!tac_loans_set(&simulation->loans, simulation->world, loan))
            return false;
    }
    return true;
}

static bool read_holds(tac_tuple holds, tac_simulation *simulation)
{
    while (holds.left > 0) {
        tac_tuple tuple = tac_tuple_take_tuple(&holds);
        tac_hold hold = {.issuer = (uint32_t)tac_tuple_take_whole(&tuple, TAC_MAX_ISSUER)};
        hold.medium = tac_tuple_take_whole(&tuple, TAC_MAX_ID);
        const char *key = tac_tuple_take_text(&tuple);
        if (!tac_is_hold_key(key, hold.issuer))
            continue;
        memcpy(hold.key, key, strlen(key) + 1);
        if (!TAC_LIST_ADD(simulation->holds, hold))
            return false;
    }
    return true;
}

static bool read_inputs(tac_tuple inputs, tac_simulation *simulation)
{
    while (inputs.left > 0) {
        tac_tuple tuple = tac_tuple_take_tuple(&inputs);
        uint32_t issuer = (uint32_t)tac_tuple_take_whole(&tuple, TAC_MAX_ISSUER);
        if (!tac_recall_input(simulation, issuer, tac_tuple_take_whole(&tuple, TAC_MAX_ID), true))
            return false;
    }
    return true;
}

enum { SCENE_AT = 8 };

tac_status tac_ledger_read(tac_simulation *simulation, tac_tuple *ledger, tac_error *error)
{
    simulation->rules.sequence = tac_tuple_take_whole(ledger, TAC_MAX_ID);
    simulation->rules.spawns = (uint32_t)tac_tuple_take_whole(ledger, UINT32_MAX);
    simulation->keep_bodies = tac_tuple_take_whole(ledger, 1);
    if (!read_loans(tac_tuple_take_tuple(ledger), simulation) ||
        !read_holds(tac_tuple_take_tuple(ledger), simulation) ||
        !read_inputs(tac_tuple_take_tuple(ledger), simulation))
        return tac_out_of_memory(error);
    tac_status status = TAC_OK;
    for (tac_tuple submitted = tac_tuple_take_tuple(ledger); status == TAC_OK && submitted.left > 0;)
        status = tac_request_unpack(tac_tuple_take_tuple(&submitted), &simulation->rules.submitted, error);
    return status;
}

const tac_node *tac_ledger_scene(const tac_node *ledger)
{
    bool has_scene = ledger->type == TAC_NODE_LIST && ledger->count > SCENE_AT &&
                     ledger->items[SCENE_AT].type == TAC_NODE_LIST;
    return has_scene ? &ledger->items[SCENE_AT] : NULL;
}

tac_status tac_ledger_read_scene(tac_tuple tuples, tac_scene *scene, tac_error *error)
{
    tac_scene_command *commands = tac_arena_take(&scene->arena, tuples.left + 1, sizeof *commands);
    if (!commands)
        return tac_out_of_memory(error);
    scene->commands = commands;
    tac_status status = TAC_OK;
    for (tac_scene_command *timed = commands; status == TAC_OK && tuples.left > 0; timed++) {
        tac_tuple tuple = tac_tuple_take_tuple(&tuples);
        timed->tick = tac_tuple_take_whole(&tuple, TAC_LAST_SCENE_TICK);
        timed->index = (uint32_t)tac_tuple_take_whole(&tuple, UINT32_MAX);
        status = tac_command_decode(tac_tuple_take(&tuple), &scene->arena, &timed->command, error);
        scene->command_count += status == TAC_OK;
        if (status == TAC_OK && tac_command_needs_building(&timed->command))
            status = tac_command_build(&timed->command, &scene->settings, error);
    }
    return status;
}
