/* Queries of every type among shapes of every kind. Their answers are kept as data, which the checksum
 * covers. */
#include <tactus/query.h>

#include "scene.h"

enum { SIDE = 9, PROPS = 24, MOST_HITS = 6, QUERIES_A_TICK = 12 };

static const tac_vec3 wedge[] = {
    {0, 0, 0}, {TAC_ONE, 0, 0}, {0, TAC_ONE, 0}, {0, 0, TAC_ONE}, {TAC_ONE, 0, TAC_ONE}};

static tac_shape roll_convex(seeded_dice *dice)
{
    uint32_t kind = roll_below(dice, 4);
    if (kind > 1)
        return roll_shape(dice, MILLI(500));
    tac_shape shape = tac_shape_default(kind == 0 ? TAC_GEOMETRY : TAC_CYLINDER);
    shape.geometry = kind == 0 ? "wedge" : NULL;
    shape.radius = MILLI(400);
    shape.half_height = MILLI(300);
    return shape;
}

static void build_land(scene_builder *builder)
{
    static const uint32_t faces[] = {0, 2, 1, 0, 3, 2, 1, 2, 4, 2, 3, 4};
    tac_fixed heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = roll_between(&builder->dice, 0, MILLI(600));
    tac_shape land = tac_shape_default(TAC_HEIGHT_FIELD);
    land.heights = heights;
    land.rows = land.columns = SIDE;
    land.spacing[0] = land.spacing[1] = MILLI(1300);
    add_body(builder, TAC_STATIC, land, metres(-5, 0, -5));
    add_body(builder, TAC_STATIC, tac_shape_default(TAC_PLANE), metres(0, -1, 0));

    tac_shape rock = tac_shape_default(TAC_HULL);
    rock.points = wedge;
    rock.point_count = sizeof wedge / sizeof *wedge;
    tac_command define = tac_command_default(TAC_DEFINE_GEOMETRY);
    define.define_geometry = (tac_define_geometry){"wedge", &rock};
    apply(builder, &define);
    rock.type = TAC_MESH;
    rock.triangles = faces;
    rock.triangle_count = sizeof faces / sizeof *faces / 3;
    add_body(builder, TAC_STATIC, rock, metres(0, 1, 0));
}

static tac_vec3 roll_place(seeded_dice *dice)
{
    return sum(metres(0, 4, 0), roll_vector(dice, TAC_WHOLE(4)));
}

static void build(scene_builder *builder)
{
    build_land(builder);
    for (int i = 0; i < PROPS; i++) {
        tac_shape shape = roll_convex(&builder->dice);
        add_body(builder, TAC_DYNAMIC, shape, sum(metres(0, 2, 0), roll_place(&builder->dice)));
    }
}

static uint64_t digest_of(const tac_answer *answer)
{
    uint64_t digest = answer->found;
    for (const tac_hit *hit = answer->hits; hit < answer->hits + answer->count; hit++) {
        const int64_t parts[] = {(int64_t)hit->body, hit->triangle, hit->distance, hit->depth,
                                 hit->point.x,       hit->point.y,  hit->point.z,  hit->normal.x,
                                 hit->normal.y,      hit->normal.z};
        for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
            digest = digest * 1000003 + (uint64_t)parts[i];
    }
    return digest;
}

static void look_about(scene_builder *builder, uint32_t tick)
{
    uint64_t digest = 0;
    for (uint32_t i = 0; i < QUERIES_A_TICK; i++) {
        tac_query query = tac_query_default((tac_query_type)(TAC_QUERY_RAY + i % 4));
        const tac_shape shape = roll_convex(&builder->dice);
        query.find = (tac_find)((tick + i) % 3);
        query.origin = roll_place(&builder->dice);
        query.direction = sum(metres(0, -2, 0), roll_vector(&builder->dice, TAC_ONE));
        query.rotation = roll_rotation(&builder->dice);
        query.shapes = &shape;
        query.shape_count = 1;
        tac_hit hits[MOST_HITS];
        tac_answer answer = tac_answer_into(hits, MOST_HITS);
        tac_error error;
        require_ok(tac_world_query(builder->world, &query, &answer, &error), &error);
        digest = digest * 31 + digest_of(&answer);
    }
    tac_command keep = tac_command_default(TAC_SET_DATA);
    keep.set_data.key = "seen";
    keep.set_data.value =
        (tac_value){.type = TAC_VALUE_NUMBER, .number = (tac_fixed)(digest % (UINT64_C(1) << 62))};
    apply(builder, &keep);
}

SCENE(lookouts_scene) = {
    .name = "lookouts",
    .ticks = 90,
    .tick_rate = 60,
    .build = build,
    .before_step = look_about,
    .least = {.struck = PROPS / 2},
};
