#include "waves/shores.h"

#include "media/touch.h"

/* Less than this share of the full depth is land. Linear waves grow without bound as the water runs out. */
#define SHALLOWEST (TAC_ONE / 128)

typedef struct plumb_line {
    const tac_pose *pose;
    tac_vec3 start;  /* on the still surface, in the solid's frame */
    tac_fixed floor; /* the highest face at or below the start, from it */
    tac_fixed roof;  /* the lowest above */
    bool is_buried;  /* that faces up */
} plumb_line;

static tac_fixed cross_plumb_line(void *context, const tac_triangle *triangle)
{
    plumb_line *line = context;
    tac_vec3 corners[3];
    tac_wide areas[3];
    for (int k = 0; k < 3; k++)
        corners[k] = out_of_frame(&line->pose->axes, subtract(triangle->corners[k], line->start));
    for (int k = 0; k < 3; k++) {
        tac_vec3 a = corners[(k + 1) % 3];
        tac_vec3 b = corners[(k + 2) % 3];
        areas[k] = wide_product(a.z, b.x) - wide_product(a.x, b.z);
    }
    tac_wide whole = areas[0] + areas[1] + areas[2];
    bool faces_up = whole > 0;
    if (whole == 0 ||
        (faces_up ? (areas[0] | areas[1] | areas[2]) < 0 : (-areas[0] | -areas[1] | -areas[2]) < 0))
        return TAC_ONE;
    int bits = 0;
    while (whole >> bits != saturate(whole >> bits))
        bits++;
    tac_wide weighted = 0;
    for (int k = 0; k < 3; k++)
        weighted += wide_product((int64_t)(areas[k] >> bits), corners[k].y);
    tac_fixed height = divide_wide(weighted, (int64_t)(whole >> bits));
    if (height <= 0) {
        line->floor = most(line->floor, height);
    } else if (height < line->roof) {
        line->roof = height;
        line->is_buried = faces_up;
    }
    return TAC_ONE;
}

static tac_fixed depth_over_triangles(const tac_obstacle *obstacle, tac_vec3 point, tac_fixed deepest)
{
    const tac_pose *pose = &obstacle->pose;
    plumb_line line = {pose, into_frame(&pose->axes, subtract(point, pose->position)), -deepest, INT64_MAX,
                       false};
    tac_vec3 up = into_frame(&pose->axes, along_axis(1, TAC_ONE));
    const tac_box_sweep upwards = {add_scaled(line.start, up, -deepest), all_axes(TAC_MIN_DIMENSION),
                                   scale(up, deepest + most(0, obstacle->high.y - point.y))};
    tac_visit_triangles(obstacle->shape->solid.geometry, &upwards, cross_plumb_line, &line);
    return line.is_buried ? 0 : -line.floor;
}

static tac_fixed depth_over(const tac_obstacle *obstacle, tac_vec3 point, tac_fixed deepest)
{
    if (is_triangulated(&obstacle->shape->solid))
        return depth_over_triangles(obstacle, point, deepest);
    tac_depth found;
    if (tac_depth_in_obstacle(obstacle, point, 0, &found) && found.depth >= 0)
        return 0;
    if (!tac_meet_obstacle(obstacle, point, subtract(point, along_axis(1, deepest)), 0, &found) ||
        found.normal.y <= 0)
        return deepest;
    return most(0, deepest - divide(found.depth, found.normal.y));
}

static uint32_t cell_within(tac_fixed offset, tac_fixed spacing, uint32_t count)
{
    return (uint32_t)most(0, least(offset / spacing, count - 1));
}

static void sound_over(const tac_pond *pond, const tac_obstacle *obstacle)
{
    const tac_waves_state *state = pond->state;
    tac_vec3 low = subtract(obstacle->low, pond->origin);
    tac_vec3 high = subtract(obstacle->high, pond->origin);
    for (uint32_t row = cell_within(low.z, state->spacing, state->rows);
         row <= cell_within(high.z, state->spacing, state->rows); row++)
        for (uint32_t column = cell_within(low.x, state->spacing, state->columns);
             column <= cell_within(high.x, state->spacing, state->columns); column++) {
            int32_t *depth = &pond->depths[pond_cell(pond, column, row)];
            tac_fixed share =
                divide(depth_over(obstacle, pond_cell_middle(pond, column, row), state->depth), state->depth);
            *depth = (int32_t)least(*depth, share < SHALLOWEST ? 0 : share >> (32 - TAC_UNIT_BITS));
        }
}

void tac_sound_depths(const tac_pond *pond, const tac_obstacles *obstacles)
{
    for (uint32_t row = 0; row < pond->state->rows; row++)
        for (uint32_t column = 0; column < pond->state->columns; column++)
            pond->depths[pond_cell(pond, column, row)] = 1 << TAC_UNIT_BITS;
    for (uint32_t i = 0; i < obstacles->count; i++)
        if (obstacles->items[i].shape->body_type == TAC_STATIC)
            sound_over(pond, &obstacles->items[i]);
}
