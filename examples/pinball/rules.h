#pragma once

#include <tactus/rules.h>

/* For a room that plays table.json. */
tac_hooks pinball_rules(void);
