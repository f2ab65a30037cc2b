/* The kinds of object in a world. */
#pragma once

/* In the order that a saved world lists them. The numbers are stored, and never reused. */
typedef enum tac_kind_number {
    TAC_KIND_WORLD,
    TAC_KIND_GEOMETRY,
    TAC_KIND_GEOMETRY_NAME,
    TAC_KIND_MATERIAL,
    TAC_KIND_CHANNEL,
    TAC_KIND_PROFILE,
    TAC_KIND_BODY,
    TAC_KIND_SHAPE,
    TAC_KIND_DATUM,
    TAC_KIND_CONTACT,
    TAC_KIND_MEETING,

    TAC_KIND_JOINT,
    TAC_KIND_JOINT_IMPULSE,
    /* The rest are kept as rows: see state/rows.h. */
    TAC_KIND_FORCE,
    TAC_KIND_INPUT,
    TAC_KIND_NOTICE,
    TAC_KIND_JOINT_AXIS,
    TAC_KIND_PATH_POINT,
    TAC_KIND_SHELVED_MASS,
    TAC_KIND_DESTINATION,
    TAC_KIND_FIELD,
    TAC_KIND_SPACE,
    TAC_KIND_PORTAL,
    TAC_KIND_BREAKABLE,
    TAC_KIND_CHARACTER,
    TAC_KIND_WHEEL,
    TAC_KIND_BONE,
    TAC_KIND_MEDIA_LIMITS,
    TAC_KIND_MEDIUM,
    TAC_KIND_ARRAY,
    TAC_KIND_EMITTER,
    TAC_KIND_SMOKE,
    TAC_KIND_LIQUID,
    TAC_KIND_INFLOW,
    TAC_KIND_WAVES,
    TAC_KIND_COUNT
} tac_kind_number;

enum { TAC_FIRST_ROW_KIND = TAC_KIND_FORCE, TAC_ROW_KINDS = TAC_KIND_COUNT - TAC_FIRST_ROW_KIND };
