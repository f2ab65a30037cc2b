/* The ops that give names to geometry, materials, channels and profiles. Only commands/table.c includes this.
 */
#pragma once

#include "commands/core_rules.h"
#include "commands/table.h"

/* clang-format off */

#define NEW_NAME(op) {OP(op, 1, name, TEXT), A_NAME, REQUIRED, .help = "Defining a name again is refused, unless nothing differs."}
#define MATERIAL(number, member, type) OP(define_material, number, member, type)

static const tac_field define_geometry[] = {
    NEW_NAME(define_geometry),
    {OP(define_geometry, 2, shape, RECORD), REQUIRED, .items = &tac_geometry_table,
     .help = "A hull, mesh or height field, without `materials` and the fields that every shape has."},
};

static const tac_field remove_geometry[] = {
    {OP(remove_geometry, 1, name, TEXT), A_NAME, REQUIRED, .help = "As it was defined."},
};

static const tac_field define_material[] = {NEW_NAME(define_material), SURFACE_FIELDS(MATERIAL)};

static const char *const responses[] = {"ignore", "overlap", "block"};

static const tac_field define_channel[] = {
    NEW_NAME(define_channel),
    {OP(define_channel, 2, response, CHOICE), RANGE(0, TAC_BLOCK), .initial = {TAC_BLOCK}, .choices = responses,
     .help = "The strongest response to it of a shape that does not name it, older shapes too."},
};

static const tac_field define_profile[] = {
    NEW_NAME(define_profile),
    FILTERING_FIELDS(2, tac_command, define_profile.filtering),
};

#define TAC_DEFINITION_OPS \
    {OP_ROW(define_geometry, TAC_DEFINE_GEOMETRY, "Names a hull, mesh or height field for shapes to share."), \
     .privilege = TAC_PRIVILEGE_DEFINITIONS, .rules = &tac_define_geometry_rules}, \
    {OP_ROW(remove_geometry, TAC_REMOVE_GEOMETRY, "Frees that name. Shapes that use the geometry keep it."), \
     .privilege = TAC_PRIVILEGE_DEFINITIONS, .rules = &tac_remove_geometry_rules}, \
    {OP_ROW(define_material, TAC_DEFINE_MATERIAL, "Names a material. A world holds 255."), \
     .privilege = TAC_PRIVILEGE_DEFINITIONS, .rules = &tac_define_material_rules}, \
    {OP_ROW(define_channel, TAC_DEFINE_CHANNEL, "Adds a channel. A world holds 32, eight of them built in."), \
     .privilege = TAC_PRIVILEGE_DEFINITIONS, .rules = &tac_define_channel_rules}, \
    {OP_ROW(define_profile, TAC_DEFINE_PROFILE, "Names a channel with its responses. A world holds 255 of its own."), \
     .privilege = TAC_PRIVILEGE_DEFINITIONS, .rules = &tac_define_profile_rules}

/* clang-format on */
