#include "simulation/turn.h"

#include <stdlib.h>

void tac_turn_reset(tac_turn *turn)
{
    tac_packet_release(turn->tick);
    tac_packet_release(turn->state);
    for (size_t i = 0; i < TAC_SPELLINGS; i++)
        tac_packet_release(turn->events[i]);
    for (size_t i = 0; i < turn->snapshots.count; i++) {
        tac_packet_release(turn->snapshots.items[i].packet);
        tac_packet_release(turn->snapshots.items[i].geometry);
    }
    turn->snapshots.count = 0;
    tac_buffer_free(&turn->roster);
    *turn = (tac_turn){
        .requests = turn->requests, .requests_run = turn->requests_run, .snapshots = turn->snapshots};
}

void tac_turn_free(tac_turn *turn)
{
    tac_turn_reset(turn);
    tac_requests_clear(&turn->requests);
    free(turn->requests.items);
    free(turn->snapshots.items);
}
