/* The little game that the simulator plays: balls that are steered among crates. */
#pragma once

#include <tactus/internal/scene.h>
#include <tactus/rules.h>

tac_scene game_scene(uint32_t tick_rate);

/* For before_step: a body's first two axes push it along x and z, by up to 1 N·s a tick. */
void game_steer(void *context, const tac_world *world, tac_rules *rules);

/* A ball of 1 kg that reports its contacts. `shape` must last as long as the command. */
tac_command game_ball(tac_shape *shape, tac_vec3 position);

tac_command game_push(tac_id body, tac_vec3 impulse);
