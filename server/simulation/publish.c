/* Encoding what clients are to hear of a tick: each message once, however many get it. A packet that is
 * wanted but NULL means that memory ran out. */
#include "simulation/simulation.h"

void tac_publish_world(tac_simulation *simulation, tac_turn *turn)
{
    const tac_world *world = simulation->world;
    bool ticked = turn->outcome == TAC_TURN_TICKED;
    turn->body_count = tac_world_body_count(world);
    turn->medium_count = tac_world_medium_count(world);
    if (turn->wants_tick && ticked)
        turn->tick = tac_lockstep_log_encode(&simulation->log, world);
    if (turn->wants_state)
        tac_input_slots_pack_all(&simulation->log.slots, &turn->slots);
    turn->copied = turn->still && tac_still_copy(turn->still, world);
    tac_publish_snapshots(&simulation->studio, world, &simulation->loans, &turn->watching, !ticked);
}
