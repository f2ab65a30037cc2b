#include "media/load.h"

tac_status tac_load_numbers(tac_world *world, tac_section_reader *section, const tac_array_state *row,
                            tac_error *error)
{
    if (row->length > (size_t)(section->end - section->at) / sizeof(int32_t))
        return tac_refuse_object(section, "length", "runs past the end", error);
    tac_medium medium = tac_living_medium(world, row->medium);
    if (!tac_size_array(world, &medium, row->number, row->length, 0))
        return tac_out_of_memory(error);
    const tac_array_spec *spec = &medium.rules->arrays[row->number];
    int32_t *numbers = medium.arrays[row->number].items;
    if (row->length > 0)
        tac_read_bytes(section, numbers, row->length * sizeof *numbers);
    for (uint32_t i = 0; i < row->length; i++)
        if (numbers[i] < spec->min || numbers[i] > spec->max)
            return tac_refuse_object(section, spec->name, "has a number out of range", error);
    if (tac_array_corruption(world, row) != 0)
        return tac_refuse_object(section, "hash", "is not that of its numbers", error);
    return TAC_OK;
}

tac_status tac_refuse_medium(const char *field, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_DAMAGED, field,
                    "does not fit the rest of the medium, in the saved world");
}

tac_status tac_require_length(const tac_medium *medium, uint32_t number, uint64_t length, tac_error *error)
{
    return medium->arrays[number].count == length
               ? TAC_OK
               : tac_refuse_medium(medium->rules->arrays[number].name, error);
}

static tac_status complete(tac_world *world, tac_medium *medium, tac_error *error)
{
    uint32_t kept = 0;
    for (uint32_t number = 0; number < medium->rules->array_count; number++)
        kept += medium->rules->arrays[number].role != TAC_DERIVED;
    if (!own_row_of(world, medium) || tac_rows_of(world, TAC_KIND_ARRAY, medium->state.id).count != kept)
        return tac_refuse_medium("type", error);
    return medium->rules->complete(world, medium, error);
}

tac_status tac_complete_loaded_media(tac_world *world, tac_error *error)
{
    for (uint32_t i = 0; i < medium_count(world); i++) {
        tac_medium medium = tac_medium_at(world, i);
        tac_status status = complete(world, &medium, error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "medium", i);
            return status;
        }
    }
    return TAC_OK;
}
