/* A grid's working memory through one tick, and the stages that keep its flow out of solids and
 * incompressible. Nothing here outlasts the tick. */
#pragma once

#include "fluids/grid/grid.h"
#include "fluids/grid/pressure.h"
#include "media/obstacles.h"

/* What a cell is. Only ghosts are anything but inside. */
enum { TAC_WALL_CELL, TAC_INSIDE_CELL, TAC_OPEN_CELL, TAC_INLET_CELL };

/* Depths in solids are kept from this far outside to this far inside, and stored with it added. */
enum { TAC_DEPTH_BAND = 2 * TAC_ALL };

/* A cell at the surface of a body that moves. */
typedef struct tac_patch {
    int32_t cell;
    int32_t inflow;   /* that the body's motion sends into it */
    int32_t terms[6]; /* its area facing into the body, and the moment of that over the body's reach */
} tac_patch;

/* A body as the pressure sees it. There is one for each stand-in. */
typedef struct tac_immersed {
    tac_run shapes, patches;
    tac_fixed cell_weight; /* the mass of a cell of fluid over the body's */
    tac_fixed displaced;   /* the mass of its whole volume of fluid over its own */
    tac_fixed lightness;   /* the first, as far as the second allows for the cells that it covers */
    tac_axes turning;      /* its inverse inertia, times its mass and the square of its reach */
    tac_vec3 felt;         /* the velocity that a sleeper, which stands firm, would have been given */

    /* What its supports have spared it of gravity, if it can float: in its velocity, and in its mean velocity
     * through the tick. The fluid sees it fall, or it could never be lifted off them. */
    tac_vec3 spared, spared_course;
} tac_immersed;

typedef struct tac_flow {
    const tac_world *world;
    const struct tac_grid_kernel *kernel;
    tac_grid grid;
    tac_grid_side sides[3][2];
    uint32_t substeps;
    bool looks_back; /* solids are taken as the substep begins, and not as it ends */

    int32_t *velocity[3]; /* on faces */
    int32_t *kinds;
    int32_t *level; /* above 0 in fluid, and 0 at its surface */

    int32_t *still_depth, *moving_depth;
    int32_t *owners;    /* the stand-in that gives a cell its moving depth */
    int32_t *dead;      /* a mask: buried in solids, as are its neighbours */
    int32_t *open[3];   /* the share of a face that fluid can pass */
    int32_t *moving[3]; /* the share that a moving body covers */
    int32_t *gains[3];  /* a face's change of speed for a difference of pressure; 0 if it feels none */

    tac_pressure pressure;
    tac_obstacles obstacles;
    tac_collider *prisms; /* stand for shapes in 2D */
    tac_immersed *immersed;
    tac_patch *patches;
    uint32_t patch_count, most_patches;
    uint64_t first_cleared; /* in the scratch */
} tac_flow;

tac_flow tac_carve_flow(const tac_world *world, const tac_medium *medium, const tac_fluid_grid *settings,
                        tac_carver *carver);

/* Needs `sides` and `substeps`. Finds the obstacles, and clears the arrays and all that was carved after
 * them. */
void tac_begin_flow(tac_flow *flow, const tac_medium *medium, tac_fixed density, const tac_carver *carver);

/* Takes the obstacles through a substep, and works out the depths and the open shares of faces. Returns
 * false if they are as they were. */
bool tac_advance_solids(tac_flow *flow);

/* From `level` and the open shares. */
void tac_assemble_pressure(tac_flow *flow);

/* Changes the velocities, and those of the bodies, until each cell of fluid sends out `swell`, which may be
 * NULL for nothing. */
void tac_project_flow(tac_flow *flow, const int32_t *swell);

/* The shifts on faces, of half a cell at most, that send `swell` out of each cell. Bodies stand still. */
void tac_find_shifts(tac_flow *flow, const int32_t *swell, int32_t *const shifts[3]);

/* The largest speed on any axis, in three arrays of whole lanes. */
int32_t tac_top_speed(const tac_flow *flow, int32_t *const velocity[3], uint32_t count);

/* Runs a pass over ranges of a lattice's rows. */
static inline void run_on_rows(const tac_world *world, const tac_lattice *lattice, tac_task *task, void *job)
{
    enum { CELLS_A_TASK = 8192 };
    run_parallel(world, task, job, lattice->rows, CELLS_A_TASK / (uint32_t)lattice->stride[1]);
}
