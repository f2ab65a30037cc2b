/* What scenes are made with. A refusal that a scene does not expect ends the program. */
#pragma once

#include <tactus/world.h>

#include "dice.h"

#define MILLI(thousandths) (TAC_WHOLE(thousandths) / 1000)

typedef struct scene_builder {
    tac_world *world;
    seeded_dice dice;
} scene_builder;

/* Ends the program, with the error's text, unless `status` is TAC_OK. */
void require_ok(tac_status status, const tac_error *error);

/* Returns the id of the first body made, if any. */
tac_id apply(scene_builder *builder, const tac_command *command);
void apply_expecting(scene_builder *builder, const tac_command *command, tac_status refusal);

tac_vec3 metres(int x, int y, int z);
tac_vec3 millimetres(int x, int y, int z);
tac_vec3 sum(tac_vec3 a, tac_vec3 b);

tac_shape sphere(tac_fixed radius);
tac_shape box(tac_vec3 half_extents);

/* A sphere, capsule or box of any material, which reaches at most 1.5 `size` from its centre. */
tac_shape roll_shape(seeded_dice *dice, tac_fixed size);

/* The command points to `shape`, which must outlive it. */
tac_command spawn_of(tac_body_type type, const tac_shape *shape, tac_vec3 position);
tac_command command_for(const char *name, tac_op op);

tac_id add_body(scene_builder *builder, tac_body_type type, tac_shape shape, tac_vec3 position);

/* A floor and four walls of planes, which lean outwards from a square of ±`half_width`. */
void add_bowl(scene_builder *builder, tac_vec3 centre, tac_fixed half_width);

/* A spinning body of `shape_count` random shapes, 4 at most. */
tac_id add_debris(scene_builder *builder, tac_vec3 position, tac_fixed size, uint32_t shape_count);

/* `count` of them over `centre`, in layers of `side` by `side`. Every fifth is a compound. */
void add_shower(scene_builder *builder, tac_vec3 centre, tac_fixed size, int side, int count);
