/* The hulls that a decoded query spells out. Its shapes are the caller's own, in its arena. */
#include <tactus/internal/codec.h>

tac_status tac_query_build(const tac_query *query, const tac_settings *limits, tac_error *error)
{
    for (uint32_t i = 0; i < query->shape_count; i++) {
        tac_status status = tac_shape_build((tac_shape *)&query->shapes[i], limits, NULL, error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "shapes", i);
            return status;
        }
    }
    return TAC_OK;
}

void tac_query_release(const tac_query *query)
{
    for (uint32_t i = 0; i < query->shape_count; i++)
        tac_shape_release((tac_shape *)&query->shapes[i]);
}
