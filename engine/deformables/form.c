#include "deformables/form.h"

#include "commands/optional.h"

/* With no spacing, the longest side is cut into this many, by the corners of an element. */
static const uint8_t usual_cuts[] = {[2] = 32, [3] = 24, [4] = 6};

static tac_status cut_up(tac_form *form, tac_vec3 size, tac_error *error)
{
    static const uint8_t elements_a_cell[] = {[2] = 1, [3] = 2, [4] = 5};
    uint32_t corners = corners_of(form->type);
    tac_fixed spacing =
        number_or(form->spawn->spacing, least(largest_part(size) / usual_cuts[corners], TAC_WHOLE(2)));
    spacing = most(spacing, TAC_SHORTEST_EDGE);
    if (!is_shorter(size, TAC_MAX_DEFORMABLE_SPAN + 1))
        return tac_fail(error, TAC_ERROR_INVALID, "op", "it is over %f m from corner to corner",
                        TAC_MAX_DEFORMABLE_SPAN);
    form->size = size;
    form->low = form->type == TAC_MEDIUM_ROPE ? TAC_ZERO : scale(size, -TAC_HALF);
    form->point_count = 1;
    form->element_count = elements_a_cell[corners];
    for (int axis = 0; axis < 3; axis++) {
        form->cuts[axis] =
            part(size, axis) > 0 ? (uint32_t)most((part(size, axis) + spacing / 2) / spacing, 1) : 0;
        form->point_count *= form->cuts[axis] + 1;
        form->element_count *= (uint64_t)most(form->cuts[axis], 1);
    }
    return TAC_OK;
}

static tac_status take_as_stated(tac_form *form, const char *elements, tac_error *error)
{
    const tac_spawn_deformable *spawn = form->spawn;
    form->point_count = spawn->point_count;
    form->element_count = form->type == TAC_MEDIUM_ROPE ? spawn->point_count - 1 : spawn->element_count;
    if (spawn->spacing != TAC_ABSENT)
        return tac_fail(error, TAC_ERROR_INVALID, "spacing", "cannot be given with points");
    if (form->element_count == 0 || form->element_count > TAC_MOST_ELEMENTS_A_POINT * form->point_count)
        return tac_fail(error, TAC_ERROR_INVALID, elements,
                        "gives %U elements; it takes at least 1, and at most %u for each point",
                        form->element_count, (uint32_t)TAC_MOST_ELEMENTS_A_POINT);
    tac_vec3 low = spawn->points[0], high = low;
    for (uint32_t i = 0; i < spawn->point_count; i++) {
        low = least_each(low, spawn->points[i]);
        high = most_each(high, spawn->points[i]);
    }
    if (!is_shorter(subtract(high, low), TAC_MAX_DEFORMABLE_SPAN + 1) ||
        !is_shorter(most_each(absolute(low), absolute(high)), TAC_MAX_DEFORMABLE_SPAN + 1))
        return tac_fail(error, TAC_ERROR_INVALID, "points",
                        "are over %f m from each other or from the position", TAC_MAX_DEFORMABLE_SPAN);
    return TAC_OK;
}

tac_status tac_form_of(const tac_command *command, tac_form *form, tac_error *error)
{
    static const char *const sizes[] = {"length", "size", "half_extents"};
    static const char *const elements[] = {"points", "triangles", "tetrahedra"};
    const tac_spawn_deformable *spawn = &command->spawn_rope;
    uint32_t which = command->op - TAC_SPAWN_ROPE;
    *form = (tac_form){.type = (tac_medium_type)(TAC_MEDIUM_ROPE + which), .spawn = spawn};
    const tac_fixed first[] = {spawn->length, spawn->size[0], spawn->half_extents.x};
    if ((first[which] != TAC_ABSENT) == (spawn->point_count > 0))
        return tac_fail(error, TAC_ERROR_INVALID, sizes[which], "give either it or points");
    if (spawn->point_count > 0)
        return take_as_stated(form, elements[which], error);
    if (which > 0 && spawn->element_count > 0)
        return tac_fail(error, TAC_ERROR_INVALID, elements[which], "cannot be given with %s", sizes[which]);
    if (form->type == TAC_MEDIUM_SOFT_BODY)
        return cut_up(form, add(spawn->half_extents, spawn->half_extents), error);
    return cut_up(form, (tac_vec3){first[which], 0, form->type == TAC_MEDIUM_CLOTH ? spawn->size[1] : 0},
                  error);
}

/* Points are numbered along x, then y, then z. */
static tac_vec3 lattice_point(const tac_form *form, uint64_t index)
{
    tac_vec3 point = form->low;
    for (int axis = 0; axis < 3; index /= form->cuts[axis++] + 1)
        if (form->cuts[axis] > 0)
            *part_of(&point, axis) +=
                part(form->size, axis) * (int64_t)(index % (form->cuts[axis] + 1)) / form->cuts[axis];
    return point;
}

/* Corners of a cell are numbered by the bits x, y and z. Every other cell is mirrored, so that the diagonals
 * of neighbours meet and none is favoured. */
static int32_t *fill_cell(const tac_form *form, const uint32_t cell[3], int32_t *out)
{
    static const uint8_t triangles[2][4] = {{0, 4, 5}, {0, 5, 1}};
    static const uint8_t tetrahedra[5][4] = {
        {0, 1, 3, 5}, {0, 3, 2, 6}, {0, 4, 5, 6}, {3, 5, 7, 6}, {0, 3, 6, 5}};
    uint32_t corners = corners_of(form->type), mirrored = (cell[0] + cell[1] + cell[2]) % 2;
    for (uint32_t element = 0; element < (corners == 3 ? 2 : 5); element++)
        for (uint32_t i = 0; i < corners; i++) {
            uint32_t corner =
                (corners == 3 ? triangles : tetrahedra)[element][i < 2 ? i ^ mirrored : i] ^ mirrored;
            *out++ = (int32_t)(cell[0] + (corner & 1) +
                               (form->cuts[0] + 1) * (cell[1] + (corner >> 1 & 1) +
                                                      (form->cuts[1] + 1) * (cell[2] + (corner >> 2))));
        }
    return out;
}

void tac_fill_form(const tac_form *form, tac_medium *medium)
{
    bool stated = form->cuts[0] == 0;
    int32_t *elements = medium->arrays[TAC_DEFORMABLE_ELEMENTS].items;
    for (size_t i = 0; i < form->point_count; i++)
        put_point(medium->arrays[TAC_DEFORMABLE_REST].items + 3 * i,
                  stated ? form->spawn->points[i] : lattice_point(form, i));
    if (form->type == TAC_MEDIUM_ROPE) {
        for (uint32_t i = 0; i < 2 * form->element_count; i++)
            elements[i] = (int32_t)((i + 1) / 2);
    } else if (stated) {
        memcpy(elements, form->spawn->elements,
               medium->arrays[TAC_DEFORMABLE_ELEMENTS].count * sizeof *elements);
    } else {
        for (uint32_t z = 0; z < form->cuts[2]; z++)
            for (uint32_t y = 0; y < most(form->cuts[1], 1); y++)
                for (uint32_t x = 0; x < form->cuts[0]; x++)
                    elements = fill_cell(form, (const uint32_t[3]){x, y, z}, elements);
    }
}
