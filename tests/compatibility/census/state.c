#include "census.h"

#include <inttypes.h>
#include <stdio.h>

#include "state/walk.h"

static void print_kind(tac_kind_number number)
{
    const tac_kind *kind = tac_kind_of(number);
    const char *mark = kind->durable ? "" : " private";
    printf("kind %s %d%s\n", kind->name, (int)number, mark);
    for (const tac_state_field *field = kind->fields; field < kind->fields + kind->field_count; field++)
        printf("column %s.%s %u %d %u%s | %" PRId64 " %" PRId64 "\n", kind->name, field->name, field->number,
               (int)field->storage, field->size, mark, field->min, field->max);
}

void print_kinds(void)
{
    for (tac_kind_number kind = 0; kind < TAC_KIND_COUNT; kind++)
        print_kind(kind);
}

static void print_object(void *number, const void *object)
{
    (void)object;
    printf("kind %s\n", tac_kind_of(*(tac_kind_number *)number)->name);
}

tac_status print_use_of_world(const void *bytes, size_t size, tac_error *error)
{
    tac_world *world = NULL;
    TRY(tac_world_load(bytes, size, NULL, &world, error));
    for (tac_kind_number number = 0; number < TAC_KIND_COUNT; number++)
        tac_visit_objects(world, number, print_object, &number);
    tac_world_destroy(world);
    return TAC_OK;
}
