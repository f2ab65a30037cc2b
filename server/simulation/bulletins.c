/* Game messages and loans of bodies: they have a place in a tick, and leave the world alone. */
#include "simulation/simulation.h"

static void release(tac_bulletin *bulletin)
{
    for (size_t i = 0; i < TAC_SPELLINGS; i++)
        tac_packet_release(bulletin->packets[i]);
}

void tac_bulletins_clear(tac_bulletins *bulletins)
{
    while (bulletins->count > 0)
        release(&bulletins->items[--bulletins->count]);
}

static tac_status post(tac_simulation *simulation, tac_audience audience, uint32_t to, tac_message message,
                       tac_error *error)
{
    tac_bulletin bulletin = {.audience = audience, .to = to, .from = (uint32_t)message.issuer};
    message.tick = tac_world_tick(simulation->world) + 1;
    for (message.spelling = TAC_PLAIN; message.spelling <= TAC_COMPACT; message.spelling++)
        bulletin.packets[message.spelling] = tac_packet_of(&message);
    if (bulletin.packets[TAC_PLAIN] && bulletin.packets[TAC_COMPACT] &&
        TAC_LIST_ADD(simulation->bulletins, bulletin))
        return TAC_OK;
    release(&bulletin);
    return tac_out_of_memory(error);
}

tac_status tac_run_message(tac_simulation *simulation, const tac_request *request, tac_error *error)
{
    tac_audience audience = request->to == TAC_SAY_TO_ALL ? TAC_TO_OTHERS : TAC_TO_ONE;
    const tac_message message = {.type = TAC_MESSAGE_MESSAGE,
                                 .issuer = request->issuer,
                                 .to = request->to,
                                 .payload = request->payload};
    return post(simulation, request->to == TAC_SAY_TO_BACKENDS ? TAC_TO_BACKENDS : audience, request->to,
                message, error);
}

static tac_message notice_of(const tac_loan *loan)
{
    return (tac_message){
        .type = TAC_MESSAGE_LEND, .body = loan->body, .to = loan->to, .access = loan->access};
}

tac_status tac_run_control(tac_simulation *simulation, tac_request *request, tac_error *error)
{
    tac_body_info info = tac_body_info_default();
    if (!tac_world_find_body(simulation->world, request->body, &info))
        return request->body.name
                   ? tac_fail(error, TAC_ERROR_NOT_FOUND, "name", "there is no body %q", request->body.name)
                   : tac_fail(error, TAC_ERROR_NOT_FOUND, "body", "there is no body %U", request->body.id);
    request->body.id = info.id;
    const tac_loan loan = {info.id, request->to, request->access};
    tac_status status =
        post(simulation, loan.to != 0 ? TAC_TO_ONE : TAC_TO_PLAYERS, loan.to, notice_of(&loan), error);
    if (status != TAC_OK || tac_loans_set(&simulation->loans, simulation->world, loan))
        return status;
    release(&simulation->bulletins.items[--simulation->bulletins.count]);
    return tac_out_of_memory(error);
}

void tac_tell_loans(tac_simulation *simulation, uint32_t issuer, tac_role role)
{
    tac_body_info info = tac_body_info_default();
    for (size_t i = 0; i < simulation->loans.count; i++) {
        const tac_loan *loan = &simulation->loans.items[i];
        if ((loan->to == 0 ? role == TAC_ROLE_PLAYER : loan->to == issuer) &&
            loan->access != TAC_ACCESS_NONE &&
            tac_world_find_body(simulation->world, (tac_ref){.id = loan->body}, &info))
            post(simulation, TAC_TO_ONE, issuer, notice_of(loan), NULL);
    }
}
