/* Each type of shape has a dozen formulas, in several folders. These tests take the types from the table, and
 * hold the formulas to what rays find of the solid. So a new type is tested once it has a row. */
#include <tactus/query.h>

#include "collision/narrow/support.h"
#include "engine/support/forms.h"
#include "geometry/facets.h"
#include "media/touch.h"
#include "state/directory.h"

enum { RAYS_EACH_WAY = 100, DIRECTIONS = 200 };

/* Every specimen is within this of its centre. */
#define ROOM 1.0L

typedef struct specimen {
    tac_shape shape;
    tac_world *world; /* which has it alone, at the origin */
    tac_id id;
    const tac_body *body;
    const tac_collider *collider;
} specimen;

/* False for a type that is not given by a few sizes. */
static bool give_sizes(const tac_variant *type, tac_shape *shape)
{
    *shape = tac_shape_default((tac_shape_type)type->number);
    real size = 0.3L;
    for (const tac_field *field = type->fields; field < type->fields + type->field_count; field++) {
        int count = field->type == TAC_FIELD_VECTOR ? 3 : field->type == TAC_FIELD_NUMBER;
        if (field->presence == TAC_REQUIRED && count == 0)
            return false;
        for (int i = 0; field->presence == TAC_REQUIRED && i < count; i++) {
            ((tac_fixed *)((char *)shape + field->offset))[i] = fixed_of(size);
            size += 0.1L;
        }
    }
    return type->number != TAC_PLANE;
}

static void for_each_type(void (*check)(const specimen *))
{
    const tac_schema *schema = tac_shape_schema();
    uint32_t checked = 0;
    for (const tac_variant *type = schema->variants; type < schema->variants + schema->variant_count;
         type++) {
        specimen it = {.world = weightless_world()};
        in_case("%s", type->name);
        assert_that(type->number < TAC_TRIANGLE);
        if (!give_sizes(type, &it.shape))
            continue;
        it.id = SPAWN(it.world, it.shape, .name = type->name);
        it.body = living_body(it.world, it.id);
        it.collider = &it.world->shapes.items[it.body->first_shape];
        check(&it);
        checked++;
    }
    assert_that(checked >= 4);
}

/* Where a ray towards `through` first meets the solid. */
static bool shoot(const specimen *it, vec through, vec direction, tac_hit *hit)
{
    tac_query ray = tac_query_default(TAC_QUERY_RAY);
    ray.origin = vec3_of(minus(through, times(direction, 2 * ROOM)));
    ray.direction = vec3_of(direction);
    ray.max_distance = fixed_of(4 * ROOM);
    tac_answer answer = tac_answer_into(hit, 1);
    assert_int_equal(tac_world_query(it->world, &ray, &answer, NULL), TAC_OK);
    return answer.count > 0;
}

static void check_saving(const specimen *it)
{
    const tac_world *loaded = load(save(it->world));
    assert_same_state(it->world, loaded);
    tac_shape read = tac_shape_default(TAC_PLANE);
    assert_that(tac_world_shape_at(loaded, it->id, 0, &read));
    assert_int_equal(read.type, it->shape.type);
    assert_that(read.radius == it->shape.radius && read.half_height == it->shape.half_height);
    assert_memory_equal(&read.half_extents, &it->shape.half_extents, sizeof read.half_extents);
}

TEST(every_type_of_shape_is_saved_and_read_back)
{
    for_each_type(check_saving);
}

static void check_surface(const specimen *it)
{
    const tac_solid *solid = &it->collider->solid;
    const tac_obstacle obstacle = {.shape = it->collider, .pose = it->collider->pose};
    for (int i = 0; i < DIRECTIONS; i++) {
        tac_hit hit;
        assert_that(shoot(it, V(0, 0, 0), random_direction(), &hit));
        vec point = vec_of(hit.point), normal = vec_of(hit.normal);
        assert_between(norm(point), real_of(it->collider->inner_radius) - 1e-6L,
                       real_of(it->body->inertia.reach) + 1e-6L);

        /* A convex solid goes no farther than the plane that touches it. */
        uint32_t hint = 0;
        vec support = vec_of(tac_support(solid, hit.normal, &hint));
        assert_near(inner(support, normal) + real_of(solid->radius), inner(point, normal), 1e-5L);
        assert_near(real_of(tac_solid_extent(solid, hit.normal)), inner(point, normal), 1e-5L);

        tac_depth found;
        assert_that(
            tac_depth_in_obstacle(&obstacle, vec3_of(plus(point, times(normal, 0.01L))), TAC_ONE, &found));
        assert_near(real_of(found.depth), -0.01L, 1e-4L);
        assert_vec_near(vec_of(found.normal), normal, 0.01L);
    }
}

TEST(every_type_of_shape_has_one_surface_for_rays_contacts_and_media)
{
    for_each_type(check_surface);
}

/* Sums the columns of the solid that stand along y. */
static void check_bulk(const specimen *it)
{
    const real width = ROOM / RAYS_EACH_WAY;
    const matrix askew = turned_by(V(0, 0.4L, 0)); /* so that no edge runs along a row */
    real shadow = 0, volume = 0, raised = 0;
    vec squares = V(0, 0, 0);
    for (int i = -RAYS_EACH_WAY; i < RAYS_EACH_WAY; i++)
        for (int k = -RAYS_EACH_WAY; k < RAYS_EACH_WAY; k++) {
            vec at = to_parent(askew, V(i * width, 0, k * width));
            tac_hit hit;
            if (!shoot(it, at, V(0, -1, 0), &hit))
                continue;
            real top = real_of(hit.point.y), column = 2 * top * width * width;
            shadow += width * width;
            volume += column;
            raised += fmaxl(top - 0.1L, 0) * width * width;
            squares = plus(squares, times(V(at.x * at.x, top * top / 3, at.z * at.z), column));
        }
    const tac_solid *solid = &it->collider->solid;
    assert_near(real_of(it->body->state.mass) / 1000 / volume, 1, 0.01L);
    assert_near(real_of(tac_frontal_area(solid, along_axis(1, TAC_ONE))) / shadow, 1, 0.01L);
    assert_near(real_of(tac_immersion_of(solid, along_axis(1, TAC_ONE), fixed_of(0.1L)).share),
                1 - raised / volume, 0.01L);
    for (int k = 0; k < 3; k++) {
        real moment = (squares.x + squares.y + squares.z - squares.part[k]) / volume;
        assert_near(vec_of(it->body->inertia.gyration).part[k] / sqrtl(moment), 1, 0.01L);
    }
}

TEST(every_type_of_shape_weighs_turns_and_floats_as_its_columns_add_up)
{
    for_each_type(check_bulk);
}

static void check_landing(const specimen *it)
{
    const tac_shape floors[] = {plane(), placed(box(20, 1, 20), V(0, -1, 0), V(0, 0, 0)),
                                placed(cube_hull(40), V(0, -20, 0), V(0, 0, 0)), square_mesh(20),
                                placed(level_field(5, 5, 10), V(-20, 0, -20), V(0, 0, 0))};
    for (uint32_t i = 0; i < COUNT(floors); i++) {
        tac_world *world = empty_world();
        apply(world, static_command(&floors[i]));
        tac_id id =
            SPAWN(world, it->shape, .at = V(0.3L, 2, 0.2L), .turn = V(0.2L, 0, 0.1L), .angular_damping = 4);
        step(world, 300);
        body_view body = look(world, id);
        tac_vec3 down = vec3_of(to_local(body.frame, V(0, -1, 0)));
        assert_near(body.at.y, real_of(tac_solid_extent(&it->collider->solid, down)), 0.002L);
    }
}

TEST(every_type_of_shape_comes_to_lie_on_every_kind_of_floor)
{
    for_each_type(check_landing);
}
