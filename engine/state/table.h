/* The state table: each kind of object and its fields. Save, load, checksum and diff all follow it. */
#pragma once

#include "state/world.h"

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
    TAC_KIND_FORCE,
    TAC_KIND_DATUM,
    TAC_KIND_CONTACT,
    TAC_KIND_MEETING,
    TAC_KIND_COUNT
} tac_kind_number;

/* These are stored too. */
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
} tac_kind;

const tac_kind *tac_kind_of(tac_kind_number number);

uint32_t tac_storage_size(tac_storage storage);

/* Number `index` of a field that is no text. */
int64_t tac_state_number(const tac_state_field *field, const void *object, uint32_t index);

static inline tac_text state_text(const tac_state_field *field, const void *object)
{
    return *(const tac_text *)((const char *)object + field->offset);
}
