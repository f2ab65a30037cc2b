/* Reads a saved world's objects, and holds each field to the state table. How the objects fit together
 * is for state/load.c to check. */
#pragma once

#include "state/table.h"

enum { TAC_MOST_COLUMNS = 64 };

typedef struct tac_section_reader {
    const tac_kind *kind;
    const tac_state_field *columns[TAC_MOST_COLUMNS];
    const char *at, *end;
    uint64_t index, count; /* objects read, and in all */
} tac_section_reader;

typedef struct tac_saved_world {
    bool same_revision; /* if not, private sections are left empty */
    uint64_t checksum;
    tac_section_reader sections[TAC_KIND_COUNT];
} tac_saved_world;

tac_status tac_open_saved_world(const void *bytes, size_t size, tac_saved_world *saved, tac_error *error);

/* Reads the next object. Its texts go into the heap of `world`, which has room for the section's size. */
tac_status tac_read_object(tac_section_reader *section, tac_world *world, void *object, tac_error *error);

/* Reads what follows an object, or gives false if the section ends first. */
bool tac_read_bytes(tac_section_reader *section, void *into, size_t size);

/* Fails with TAC_ERROR_DAMAGED, naming a field of the object last read. */
tac_status tac_refuse_object(const tac_section_reader *section, const char *field, const char *cause,
                             tac_error *error);
