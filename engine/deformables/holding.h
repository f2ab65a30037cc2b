/* Pins and tethers through the substeps of a tick. */
#pragma once

#include "deformables/motion.h"
#include "deformables/pins.h"

typedef struct tac_hold {
    tac_stand_in *holder; /* NULL for the world */
    tac_vec3 start; /* of the point in this tick, less its anchor's: a pin that has moved is caught up with */
    tac_vec3 place; /* that it is held at in this substep, but for what the holder has been given in it */
} tac_hold;

typedef struct tac_holding {
    tac_pins pins;
    tac_hold *holds;
    int32_t *places;   /* four numbers for each pin */
    int32_t *untugged; /* and for each point */
    tac_vec3 *tugs;    /* for each pin */
} tac_holding;

tac_holding tac_carve_holding(const tac_world *world, const tac_medium *medium, tac_carver *carver);

/* After the obstacles have been found. */
void tac_start_holding(tac_deformation *run, tac_holding *holding);

/* Early in a substep, and after the constraints. */
void tac_pull_tethers(const tac_deformation *run, const tac_holding *holding);
void tac_hold_pins(const tac_deformation *run, const tac_holding *holding);
