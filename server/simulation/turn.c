#include "simulation/turn.h"

#include <stdlib.h>

void tac_turn_reset(tac_turn *turn)
{
    tac_packet_release(turn->tick);
    tac_still_release(turn->still);
    tac_watching_reset(&turn->watching);
    tac_buffer_free(&turn->roster);
    tac_buffer_free(&turn->slots.bytes);
    turn->inputs.count = 0;
    *turn = (tac_turn){.requests = turn->requests,
                       .requests_run = turn->requests_run,
                       .notes = turn->notes,
                       .inputs = turn->inputs,
                       .watching = turn->watching};
}

void tac_turn_free(tac_turn *turn)
{
    tac_turn_reset(turn);
    tac_requests_clear(&turn->requests);
    free(turn->requests.items);
    tac_buffer_free(&turn->notes);
    free(turn->inputs.items);
    tac_watching_free(&turn->watching);
}
