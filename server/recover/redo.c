/* Making the recorded ticks again, with all that the room kept of them besides the world. */
#include "recover/past.h"

tac_status tac_redo_keyframe(tac_simulation *simulation, tac_past *past, const tac_replay_item *item,
                             bool is_of_this_revision, tac_error *error)
{
    tac_status status =
        tac_world_load(item->world, item->world_size, &simulation->host, &simulation->world, error);
    if (status != TAC_OK)
        return status;
    if (tac_world_tick(simulation->world) != item->tick ||
        (is_of_this_revision && tac_world_checksum(simulation->world) != item->checksum))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                        "a keyframe's world does not match its tick and checksum");
    tac_node root;
    status = tac_past_unpack(past, (tac_bytes){item->room, item->room_size}, &root, error);
    if (status != TAC_OK)
        return status;
    tac_tuple ledger = tac_tuple_of(&root, &past->damaged);
    status = tac_ledger_read(simulation, &ledger, error);
    return status == TAC_OK ? tac_past_take_notes(past, tac_tuple_take_tuple(&ledger), error) : status;
}

static const char *keep_text(tac_past *past, const char *text)
{
    return text && *text ? tac_arena_text(&past->arena, text, strlen(text)) : NULL;
}

static bool is_neutral(const tac_command *input)
{
    const tac_command neutral = tac_input_command(&(tac_input_sample){0});
    return input->set_input.buttons == 0 &&
           memcmp(input->set_input.axes, neutral.set_input.axes, sizeof neutral.set_input.axes) == 0;
}

static tac_status redo_command(tac_simulation *simulation, tac_past *past, const tac_replay_entry *entry,
                               tac_past_outcome *outcome, tac_error *error)
{
    const tac_command *command = entry->command;
    tac_error refusal = {0};
    tac_status status = tac_world_apply(simulation->world, command, &outcome->spawned, &refusal);
    if (status == TAC_ERROR_MEMORY)
        return tac_out_of_memory(error);
    if (status != entry->status)
        return tac_fail(error, TAC_ERROR_DESYNC, NULL, "command %U of sender %u does not end as was recorded",
                        entry->sequence, entry->sender);
    outcome->field = keep_text(past, refusal.field);
    if (status != TAC_OK || entry->sender <= TAC_SERVER_ISSUER)
        return TAC_OK;
    tac_holds_note(&simulation->holds, simulation->world, entry->sender, command);
    bool is_input = entry->sequence == 0 && command->op == TAC_SET_INPUT;
    return !is_input || tac_recall_input(simulation, entry->sender, command->body.id, !is_neutral(command))
               ? TAC_OK
               : tac_out_of_memory(error);
}

static void redo_leave(tac_simulation *simulation, tac_past *past, uint32_t issuer)
{
    tac_past_member *member = tac_past_find_member(past, issuer);
    if (member)
        member->has_left = true;
    tac_loans_end(&simulation->loans, issuer);
    for (tac_hold hold; tac_holds_take(&simulation->holds, issuer, &hold);)
        continue;
}

static tac_status redo_notes(tac_past *past, const tac_replay_entry *entry, tac_error *error)
{
    tac_node notes;
    tac_status status =
        tac_past_unpack(past, (tac_bytes){entry->payload, entry->payload_size}, &notes, error);
    return status == TAC_OK ? tac_past_take_notes(past, tac_tuple_of(&notes, &past->damaged), error) : status;
}

static void note_servers_use(tac_rules *rules, const tac_replay_entry *entry)
{
    uint32_t spawns = tac_last_counter_of(entry->command, TAC_SERVER_ISSUER);
    rules->sequence = entry->sequence > rules->sequence ? entry->sequence : rules->sequence;
    rules->spawns = spawns > rules->spawns ? spawns : rules->spawns;
}

static tac_status redo_entry(tac_simulation *simulation, tac_past *past, const tac_replay_entry *entry,
                             uint64_t tick, tac_error *error)
{
    tac_past_outcome outcome = {.issuer = entry->sender,
                                .is_answer = entry->sequence != 0,
                                .status = entry->status,
                                .sequence = entry->kind == TAC_ENTRY_LEFT ? TAC_PAST_LEAVE : entry->sequence,
                                .tick = tick};
    tac_status status = TAC_OK;
    if (entry->kind == TAC_ENTRY_NOTES)
        return redo_notes(past, entry, error);
    if (entry->kind == TAC_ENTRY_APPLIED || entry->kind == TAC_ENTRY_REFUSED)
        status = redo_command(simulation, past, entry, &outcome, error);
    else if (entry->kind == TAC_ENTRY_LEFT)
        redo_leave(simulation, past, entry->sender);
    else if (entry->kind == TAC_ENTRY_LENT &&
             !tac_loans_set(&simulation->loans, simulation->world,
                            (tac_loan){entry->body, entry->to, (tac_access)entry->access}))
        return tac_out_of_memory(error);

    if (entry->sender == TAC_SERVER_ISSUER)
        note_servers_use(&simulation->rules, entry);
    bool is_request = outcome.is_answer || entry->kind == TAC_ENTRY_JOINED || entry->kind == TAC_ENTRY_LEFT;
    if (status != TAC_OK || entry->sender <= TAC_SERVER_ISSUER || !is_request)
        return status;
    tac_past_note_use(past, entry->sender, entry->sequence, entry->command);
    outcome.text = entry->status != TAC_OK ? keep_text(past, entry->text) : NULL;
    return TAC_LIST_ADD(past->outcomes, outcome) ? TAC_OK : tac_out_of_memory(error);
}

/* What hooks had submitted by the keyframe is among the entries of the tick after it. */
tac_status tac_redo_tick(tac_simulation *simulation, tac_past *past, const tac_replay_item *item,
                         tac_error *error)
{
    tac_requests_clear(&simulation->rules.submitted);
    past->was_unloaded = false;
    tac_status status = TAC_OK;
    for (uint32_t i = 0; status == TAC_OK && i < item->entry_count; i++)
        status = redo_entry(simulation, past, &item->entries[i], item->tick, error);
    if (status == TAC_OK)
        status = tac_world_step(simulation->world, error);
    if (status == TAC_OK && tac_world_checksum(simulation->world) != item->checksum)
        return tac_fail(error, TAC_ERROR_DESYNC, NULL, "tick %U does not come out as was recorded",
                        item->tick);
    return status;
}
