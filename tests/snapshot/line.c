#include "snapshot/line.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const tac_feed_config coded = {TAC_COMPACT, true, {TAC_POSITION_BITS, TAC_ROTATION_BITS}, 0};
const tac_feed_config packed = {TAC_COMPACT, false, {TAC_POSITION_BITS, TAC_ROTATION_BITS}, 0};

static void empty_source(source *s)
{
    tac_view_destroy(s->view);
    tac_world_destroy(s->world);
    for (int i = 0; i < KEPT_WORLDS; i++)
        tac_world_destroy(s->past[i]);
    tac_arena_free(&s->arena);
}

void reset_source(source *s, uint32_t tick_rate, uint64_t seed)
{
    empty_source(s);
    *s = (source){.view = tac_view_create(tick_rate), .tick_rate = tick_rate, .random = seed};
    tac_settings settings = tac_settings_default();
    settings.tick_rate = tick_rate;
    settings.substeps = 240 / tick_rate;
    assert_int_equal(tac_world_create(&settings, NULL, &s->world, NULL), TAC_OK);
    for (int i = 0; i < KEPT_WORLDS; i++)
        assert_int_equal(tac_world_create(&settings, NULL, &s->past[i], NULL), TAC_OK);
}

int make_source(void **state)
{
    *state = calloc(1, sizeof(source));
    if (!*state)
        return -1;
    reset_source(*state, 60, 1);
    return 0;
}

int free_source(void **state)
{
    empty_source(*state);
    free(*state);
    return 0;
}

tac_status apply(source *s, const char *format, ...)
{
    char json[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(json, sizeof json, format, arguments);
    va_end(arguments);
    tac_command command = parse_command(&s->arena, json);
    return tac_world_apply(s->world, &command, NULL, NULL);
}

void step(source *s)
{
    tac_arena_clear(&s->arena);
    assert_int_equal(tac_world_step(s->world, NULL), TAC_OK);
    uint64_t tick = tac_world_tick(s->world);
    assert_int_equal(tac_view_update(s->view, s->world, tick, NULL), TAC_OK);
    assert_int_equal(tac_world_copy(s->past[tick % KEPT_WORLDS], s->world, NULL), TAC_OK);
}

uint32_t pick(source *s, uint32_t count)
{
    s->random = s->random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(s->random >> 33) % count;
}

void open_line(line *l, const source *s)
{
    l->feed = tac_feed_create(&l->config);
    l->replica = (tac_replica){.precision = l->config.precision, .tick_rate = s->tick_rate};
}

void close_line(line *l)
{
    tac_feed_destroy(l->feed);
    tac_replica_free(&l->replica);
    for (size_t i = 0; i < l->parcels.count; i++)
        tac_buffer_free(&l->parcels.items[i].frames);
    free(l->parcels.items);
}

static void assert_same_shapes(const tac_description *description, const tac_world *world, tac_id body)
{
    tac_shape shape = tac_shape_default(TAC_SPHERE);
    for (uint32_t i = 0; tac_world_shape_at(world, body, i, &shape); i++) {
        const tac_shape *seen = &description->shapes[i];
        assert_true(seen->type == shape.type && seen->radius == shape.radius && seen->rows == shape.rows);
        if (shape.rows > 0)
            assert_memory_equal(seen->heights, shape.heights, sizeof(tac_fixed) * shape.rows * shape.columns);
    }
}

static void assert_same_body(const tac_replica_body *body, const tac_body_info *info, tac_precision precision)
{
    assert_int_equal(body->pose.id, info->id);
    assert_int_equal(body->pose.asleep, info->asleep);
    assert_int_equal(body->description.type, info->type);
    assert_int_equal(body->description.revision, info->revision);
    assert_int_equal(body->description.shape_count, info->shape_count);
    assert_string_equal(body->description.name ? body->description.name : "", info->name ? info->name : "");
    const tac_fixed truth[] = {info->position.x, info->position.y, info->position.z, info->rotation.x,
                               info->rotation.y, info->rotation.z, info->rotation.w};
    for (int i = 0; i < TAC_POSE_WORDS; i++) {
        tac_fixed step = TAC_ONE >> (i < 3 ? precision.position_bits : precision.rotation_bits);
        assert_true(llabs(body->pose.words[i] * step - truth[i]) <= step / 2);
    }
}

static bool is_shown(const line *l, tac_id body, uint64_t tick)
{
    return body == TAC_NO_ID || !l->shows || l->shows(body, tick);
}

static bool is_near(tac_vec3 a, tac_vec3 b, tac_fixed distance)
{
    return llabs(a.x - b.x) <= distance && llabs(a.y - b.y) <= distance && llabs(a.z - b.z) <= distance;
}

/* Anchors are up to 1 m from their bodies. */
static void assert_same_joints(line *l, const tac_world *world)
{
    tac_precision precision = l->replica.precision;
    tac_fixed slack =
        TAC_ONE / 512 + (TAC_ONE >> precision.position_bits) + 2 * (TAC_ONE >> precision.rotation_bits);
    size_t count = 0;
    tac_joint_info info = tac_joint_info_default(), seen;
    for (uint32_t i = 0; tac_world_joint_at(world, i, &info); i++) {
        if (!is_shown(l, info.body_a, tac_world_tick(world)) ||
            !is_shown(l, info.body_b, tac_world_tick(world)))
            continue;
        assert_true(tac_replica_joint_at(&l->replica, count++, &seen));
        assert_true(seen.id == info.id && seen.type == info.type && seen.body_a == info.body_a &&
                    seen.body_b == info.body_b);
        assert_string_equal(seen.name, info.name);
        assert_true(is_near(seen.anchor_a, info.anchor_a, slack) &&
                    is_near(seen.anchor_b, info.anchor_b, slack));
    }
    assert_int_equal(l->replica.joints.count, count);
    l->joints += count;
}

static void assert_mirrors(line *l, const tac_world *world)
{
    const tac_replica *replica = &l->replica;
    uint64_t tick = tac_world_tick(world);
    size_t count = 0;
    tac_body_info info = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &info); i++) {
        if (!is_shown(l, info.id, tick))
            continue;
        assert_true(count < replica->bodies.count);
        assert_same_body(&replica->bodies.items[count], &info, replica->precision);
        l->revised += info.revision > 0;
        assert_same_shapes(&replica->bodies.items[count++].description, world, info.id);
    }
    assert_int_equal(replica->bodies.count, count);

    count = 0;
    tac_datum datum;
    for (uint32_t i = 0; tac_world_datum_at(world, i, &datum); i++) {
        if (!is_shown(l, datum.owner, tick))
            continue;
        assert_true(count < replica->data.count);
        datum.value = tac_round_value(datum.value);
        assert_int_equal(tac_compare_data(&replica->data.items[count].datum, &datum), 0);
        assert_true(tac_values_equal(&replica->data.items[count++].datum.value, &datum.value));
    }
    assert_int_equal(replica->data.count, count);
}

static uint64_t arrival(const line *l, source *s)
{
    return tac_world_tick(s->world) + l->delay + pick(s, l->jitter + 1);
}

static void take_snapshot(line *l, source *s, const tac_message *snapshot)
{
    if (!tac_replica_is_ready_for(&l->replica, snapshot)) {
        l->early += snapshot->tick > l->replica.tick;
        return;
    }
    tac_error error;
    assert_ok(tac_replica_apply(&l->replica, snapshot, &error), &error);
    bool partial = tac_message_find(snapshot, TAC_KEY_PARTIAL) != NULL;
    l->partial += partial;
    l->complete += !partial;
    l->whole += snapshot->base == 0;
    if (!partial) {
        assert_mirrors(l, s->past[snapshot->tick % KEPT_WORLDS]);
        assert_same_joints(l, s->past[snapshot->tick % KEPT_WORLDS]);
    }
    parcel ack = {.due = arrival(l, s), .tick = l->replica.tick, .seen = l->replica.seen};
    if (pick(s, 100) >= l->ack_loss_percent)
        assert_true(TAC_LIST_ADD(l->parcels, ack));
}

static void open_parcel(line *l, source *s, parcel p)
{
    if (p.frames.size == 0)
        tac_feed_acknowledge(l->feed, p.tick, p.seen);
    transcript heard = {.bytes = p.frames};
    tac_message message;
    while (find_message(&heard, TAC_MESSAGE_GEOMETRY, &message)) {
        assert_int_equal(tac_shelf_add(&l->replica.shelf, &message, NULL), TAC_OK);
        l->geometry_messages++;
    }
    heard.read = 0;
    if (find_message(&heard, TAC_MESSAGE_SNAPSHOT, &message))
        take_snapshot(l, s, &message);
    free_transcript(&heard);
}

void deliver(line *l, source *s)
{
    size_t kept = 0;
    for (size_t i = 0; i < l->parcels.count; i++) {
        if (l->parcels.items[i].due <= tac_world_tick(s->world))
            open_parcel(l, s, l->parcels.items[i]);
        else
            l->parcels.items[kept++] = l->parcels.items[i];
    }
    l->parcels.count = kept;
}

static void post(line *l, uint64_t due, const tac_buffer *frames)
{
    parcel p = {.due = due};
    tac_buffer_append(&p.frames, frames->bytes, frames->size);
    assert_true(TAC_LIST_ADD(l->parcels, p));
}

static uint32_t weigh_by_showing(const void *context, const tac_outline *body, bool held)
{
    (void)held;
    const line *l = context;
    return l->shows(body->id, l->now) ? 1 + (uint32_t)((body->id + l->now / 4) % 7) : 0;
}

void run_line(line *l, source *s)
{
    tac_buffer geometry = {0}, snapshot = {0};
    const tac_lens showing = {weigh_by_showing, l};
    l->now = tac_world_tick(s->world);
    bool sent = tac_feed_write(l->feed, s->view, s->world, l->shows ? &showing : l->lens, &snapshot);
    tac_feed_write_geometry(l->feed, s->world, &geometry);
    assert_false(geometry.failed || snapshot.failed);
    l->last_size = sent ? snapshot.size - TAC_FRAME_HEADER_SIZE : 0;
    l->bytes += l->last_size;
    if (geometry.size > 0) {
        uint64_t due = arrival(l, s);
        l->stream_due = due > l->stream_due ? due : l->stream_due;
        post(l, l->stream_due, &geometry);
    }
    for (int copy = 0; sent && copy < 1 + (l->jitter > 0 && pick(s, 10) == 0); copy++)
        if (pick(s, 100) >= l->loss_percent)
            post(l, arrival(l, s), &snapshot);
    tac_buffer_free(&geometry);
    tac_buffer_free(&snapshot);
    deliver(l, s);
}
