/* Reading the fields that a command may leave out. */
#pragma once

#include <tactus/base.h>

static inline bool is_given(tac_vec3 optional)
{
    return optional.x != TAC_ABSENT;
}

static inline bool is_named(tac_ref optional)
{
    return optional.name || optional.id != TAC_NO_ID;
}

static inline tac_vec3 given_or(tac_vec3 optional, tac_vec3 otherwise)
{
    return is_given(optional) ? optional : otherwise;
}

static inline tac_fixed number_or(tac_fixed optional, tac_fixed otherwise)
{
    return optional != TAC_ABSENT ? optional : otherwise;
}

static inline void take_if_given(tac_fixed *value, tac_fixed optional)
{
    *value = number_or(optional, *value);
}

static inline bool switched(tac_switch optional, bool otherwise)
{
    return optional == TAC_UNCHANGED ? otherwise : optional == TAC_ON;
}
