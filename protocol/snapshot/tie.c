#include "snapshot/tie.h"

#include <stdlib.h>

#include <tactus/convert.h>
#include <tactus/internal/pack.h>

#include "wire/table.h"

static const tac_key body_keys[2] = {TAC_KEY_BODY_A, TAC_KEY_BODY_B};
static const tac_key anchor_keys[2] = {TAC_KEY_ANCHOR_A, TAC_KEY_ANCHOR_B};

bool tac_tie_set_name(tac_tie *tie, const char *name)
{
    tie->name = name ? malloc(strlen(name) + 1) : NULL;
    if (tie->name)
        memcpy(tie->name, name, strlen(name) + 1);
    return tie->name || !name;
}

/* By the pose's rotation, or with a `sense` of -1 by its inverse. A rounded rotation is not quite of
 * length 1. */
static void turn(const tac_fixed pose[TAC_POSE_WORDS], double sense, double v[3])
{
    double axis[3], across[3], w = sense * tac_to_double(pose[TAC_POSE_WORDS - 1]), square = w * w;
    for (int i = 0; i < 3; i++) {
        axis[i] = tac_to_double(pose[TAC_POSITION_WORDS + i]);
        square += axis[i] * axis[i];
    }
    for (int i = 0; i < 3; i++)
        across[i] = axis[(i + 1) % 3] * v[(i + 2) % 3] - axis[(i + 2) % 3] * v[(i + 1) % 3];
    for (int i = 0; square > 0 && i < 3; i++)
        v[i] += 2 / square *
                (w * across[i] + axis[(i + 1) % 3] * across[(i + 2) % 3] -
                 axis[(i + 2) % 3] * across[(i + 1) % 3]);
}

tac_vec3 tac_anchor_in_world(const tac_fixed pose[TAC_POSE_WORDS], tac_vec3 point)
{
    double v[3] = {tac_to_double(point.x), tac_to_double(point.y), tac_to_double(point.z)};
    turn(pose, 1, v);
    return tac_vector(v[0] + tac_to_double(pose[0]), v[1] + tac_to_double(pose[1]),
                      v[2] + tac_to_double(pose[2]));
}

tac_vec3 tac_anchor_in_body(const tac_fixed pose[TAC_POSE_WORDS], tac_vec3 point)
{
    double v[3] = {tac_to_double(point.x - pose[0]), tac_to_double(point.y - pose[1]),
                   tac_to_double(point.z - pose[2])};
    turn(pose, -1, v);
    return tac_vector(v[0], v[1], v[2]);
}

const char *tac_choice_name(tac_op op, size_t offset, uint32_t choice)
{
    const tac_field *field = tac_schema_variant(tac_command_schema(), op)->fields;
    while (field->offset != offset)
        field++;
    return choice >= field->min && choice <= field->max ? field->choices[choice] : "unknown";
}

void tac_tie_write(tac_buffer *out, tac_spelling spelling, const tac_tie *tie, bool gone)
{
    tac_pack_map(out, gone ? 1 : 5U + (tie->name != NULL) + (tie->bodies[0] != TAC_NO_ID));
    tac_key_pack(out, spelling, TAC_KEY_ID);
    tac_pack_whole(out, tie->id);
    if (gone)
        return;
    tac_key_pack(out, spelling, TAC_KEY_TYPE);
    if (spelling == TAC_COMPACT)
        tac_pack_whole(out, tie->type);
    else
        tac_pack_text(out, tac_joint_type_name(tie->type));
    if (tie->name) {
        tac_key_pack(out, spelling, TAC_KEY_NAME);
        tac_pack_text(out, tie->name);
    }
    for (int end = 0; end < 2; end++) {
        if (tie->bodies[end] != TAC_NO_ID) {
            tac_key_pack(out, spelling, body_keys[end]);
            tac_pack_whole(out, tie->bodies[end]);
        }
        tac_key_pack(out, spelling, anchor_keys[end]);
        tac_pack_vector(out, spelling, tie->anchors[end]);
    }
}

static tac_status read_end(const tac_node *map, int end, tac_tie *tie, tac_error *error)
{
    const tac_node *body = tac_key_find(map, TAC_COMPACT, body_keys[end]);
    tac_status status = TAC_OK;
    if (body || end == 1)
        status = tac_node_whole(body, tac_key_name(body_keys[end]), 1, TAC_MAX_ID, &tie->bodies[end], error);
    if (status == TAC_OK)
        status = tac_unpack_vector(tac_key_find(map, TAC_COMPACT, anchor_keys[end]), TAC_COMPACT,
                                   tac_key_name(anchor_keys[end]), &tie->anchors[end], error);
    return status;
}

tac_status tac_tie_read(const tac_node *map, tac_tie *tie, tac_error *error)
{
    *tie = (tac_tie){0};
    const tac_node *type = tac_key_find(map, TAC_COMPACT, TAC_KEY_TYPE);
    const tac_node *named = tac_key_find(map, TAC_COMPACT, TAC_KEY_NAME);
    tac_status status =
        tac_node_whole(tac_key_find(map, TAC_COMPACT, TAC_KEY_ID), "id", 1, TAC_MAX_ID, &tie->id, error);
    if (status != TAC_OK || !type)
        return status;
    uint64_t number = 0;
    status = tac_node_whole(type, "type", 1, INT32_MAX, &number, error);
    tie->type = (tac_joint_type)number;
    for (int end = 0; status == TAC_OK && end < 2; end++)
        status = read_end(map, end, tie, error);
    const char *name = NULL;
    if (status == TAC_OK && named)
        status = tac_node_text(named, "name", &name, error);
    return status == TAC_OK && !tac_tie_set_name(tie, name) ? tac_out_of_memory(error) : status;
}
