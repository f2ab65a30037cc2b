/* The state table: each kind of object and its fields. Save, load, checksum and diff all follow it. */
#pragma once

#include "state/world.h"

/* The numbers are stored, and never reused. */
typedef enum tac_storage {
    TAC_AS_INT32,
    TAC_AS_UINT32,
    TAC_AS_UINT64,
    TAC_AS_FIXED,
    TAC_AS_TEXT,
    TAC_AS_UINT8,
    TAC_AS_NAME /* a tac_name */
} tac_storage;

typedef struct tac_state_field {
    const char *name;
    uint32_t number; /* below 64, never reused in its kind */
    tac_storage storage;
    uint32_t offset, size; /* in bytes; a field may be several numbers */
    int64_t min, max;      /* of each number, or of a text's length */
} tac_state_field;

typedef struct tac_kind {
    const char *name;
    bool durable; /* in SI units, for every later build; otherwise private to the physics revision */
    uint32_t size;
    uint32_t text_count; /* the last so many fields */
    uint32_t key_count;  /* the first so many fields name the object */
    uint32_t field_count;
    const tac_state_field *fields;

    /* Of a kind that is kept as rows. */
    bool of_body;            /* its first field is a living body's id, and it goes when that body does */
    bool of_medium;          /* the same of a medium */
    uint8_t barred_types;    /* a bit for each tac_body_type that such a body cannot have it with */
    uint32_t events_per_row; /* the most that a step reports */

    /* For a row being loaded, which may come from anyone: the field that does not fit the bodies and the
     * earlier rows, or NULL. Ranges, order and `of_body` have been checked. May be NULL. */
    const char *(*fault_of)(const tac_world *world, const void *row);
} tac_kind;

extern const tac_kind tac_world_kind, tac_geometry_kind, tac_geometry_name_kind, tac_material_kind,
    tac_channel_kind, tac_profile_kind, tac_body_kind, tac_shape_kind, tac_datum_kind, tac_contact_kind,
    tac_meeting_kind;

const tac_kind *tac_kind_of(tac_kind_number number);

uint32_t tac_storage_size(tac_storage storage);

/* Number `index` of a field that is no text. */
int64_t tac_state_number(const tac_state_field *field, const void *object, uint32_t index);

static inline tac_text state_text(const tac_state_field *field, const void *object)
{
    return *(const tac_text *)((const char *)object + field->offset);
}
