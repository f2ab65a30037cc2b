#pragma once

#include <stdio.h>

#include "support/testing.h"

#include "tactus.h"

/* A struct for the library to fill, with bytes after it that it must leave alone. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `name` */
#define GUARDED(type, name, initial) \
    struct {                         \
        type value;                  \
        char guard[8];               \
    } name = {initial, "intact"}
/* NOLINTEND(bugprone-macro-parentheses) */
#define INTACT(name) (strcmp((name).guard, "intact") == 0 && (name).value.size == sizeof(name).value)

void assert_ok(tac_status status, const tac_error *error);

/* To a hundredth, so that it holds under later physics too. */
void assert_near(tac_fixed value, double expected);

void bodies_fall_and_are_read(void **state);
void a_query_fills_the_callers_hits(void **state);
void a_car_drives_on_its_list_of_wheels(void **state);
void what_a_scene_made_is_read(void **state);
void clients_play_on_a_server_with_hooks(void **state);
