/* Particles join the end of the list, and leave from its start. */
#pragma once

#include "particles/particles.h"

/* An emitter as it stands in the world. */
typedef struct tac_nozzle {
    tac_vec3 position; /* from the medium's origin */
    tac_quat rotation;
    tac_vec3 velocity; /* its own, which its particles inherit */
} tac_nozzle;

/* An emitter whose carrier has gone stops. */
void tac_check_carrier(const tac_world *world, const tac_medium *medium, tac_emitter_state *emitter);

/* Its carrier, if it has one, lives. */
void tac_detach_emitter(const tac_world *world, tac_emitter_state *emitter);

/* Brings the medium's origin along, if the emitter has gone far from it. Its carrier, if it has one, lives.
 */
tac_nozzle tac_aim_nozzle(const tac_world *world, tac_medium *medium, const tac_emitter_state *emitter);

/* Returns how many there was room for. */
uint32_t tac_bear_particles(const tac_world *world, tac_medium *medium, tac_emitter_state *emitter,
                            const tac_nozzle *nozzle, uint32_t wanted);

void tac_note_birthplaces(const tac_medium *medium, int32_t *birthplaces, uint32_t born);

/* The newborn have flown a whole tick from where the emitter began it. Each is drawn back towards where it is
 * now, as though born at its own time, so that a stream has no gaps and none skips a wall. */
void tac_stagger_births(tac_medium *medium, const int32_t *birthplaces, uint32_t born, tac_vec3 carried);

/* Takes a tick from each life, and lets go of the oldest that have none left. */
void tac_age_particles(tac_medium *medium, tac_emitter_state *emitter);
