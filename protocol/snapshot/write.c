#include "snapshot/view.h"

typedef struct snapshot {
    const tac_view *view;
    const tac_world *world;
    uint64_t base;
    tac_spelling spelling;
    tac_buffer *out;
} snapshot;

typedef bool body_filter(const snapshot *s, const tac_view_body *body);

static bool is_removed(const snapshot *s, const tac_view_body *body)
{
    return body->gone && s->base > 0 && body->changed > s->base;
}

static bool is_changed(const snapshot *s, const tac_view_body *body)
{
    return !body->gone && (s->base == 0 || body->changed > s->base);
}

static bool is_new(const snapshot *s, const tac_view_body *body)
{
    return !body->gone && (s->base == 0 || body->born > s->base);
}

static bool is_changed_datum(const snapshot *s, const tac_view_datum *datum)
{
    return s->base == 0 ? datum->kept.datum.value.type != TAC_VALUE_NONE : datum->changed > s->base;
}

static uint32_t count_bodies(const snapshot *s, body_filter *filter)
{
    uint32_t count = 0;
    for (size_t i = 0; i < s->view->bodies.count; i++)
        count += filter(s, &s->view->bodies.items[i]);
    return count;
}

static uint32_t count_data(const snapshot *s)
{
    uint32_t count = 0;
    for (size_t i = 0; i < s->view->data.count; i++)
        count += is_changed_datum(s, &s->view->data.items[i]);
    return count;
}

/* Returns the buffer, for the value that follows. */
static tac_buffer *key(const snapshot *s, tac_key key)
{
    tac_key_pack(s->out, s->spelling, key);
    return s->out;
}

static void write_removed(const snapshot *s, uint32_t count)
{
    tac_pack_list(key(s, TAC_KEY_REMOVED), count);
    for (size_t i = 0; i < s->view->bodies.count; i++)
        if (is_removed(s, &s->view->bodies.items[i]))
            tac_pack_whole(s->out, s->view->bodies.items[i].pose.id);
}

static void write_plain_pose(const snapshot *s, const tac_rounded_pose *pose)
{
    tac_pack_list(key(s, TAC_KEY_POSITION), TAC_POSITION_WORDS);
    for (int i = 0; i < TAC_POSE_WORDS; i++) {
        if (i == TAC_POSITION_WORDS)
            tac_pack_list(key(s, TAC_KEY_ROTATION), TAC_POSE_WORDS - TAC_POSITION_WORDS);
        tac_pack_number(s->out, tac_pose_number(pose, i, s->view->precision));
    }
    tac_pack_boolean(key(s, TAC_KEY_ASLEEP), pose->asleep);
}

static const char *body_type_name(tac_body_type type)
{
    const tac_field *field = tac_schema_variant(tac_command_schema(), TAC_SPAWN)->fields;
    while (field->offset != offsetof(tac_command, spawn.type))
        field++;
    return field->choices[type];
}

static void write_description(const snapshot *s, const tac_body_info *info)
{
    if (info->name)
        tac_pack_text(key(s, TAC_KEY_NAME), info->name);
    if (s->spelling == TAC_COMPACT)
        tac_pack_whole(key(s, TAC_KEY_TYPE), info->type);
    else
        tac_pack_text(key(s, TAC_KEY_TYPE), body_type_name(info->type));
    tac_pack_list(key(s, TAC_KEY_SHAPES), info->shape_count);
    for (uint32_t i = 0; i < info->shape_count; i++)
        tac_view_write_shape(s->world, info->id, i, s->spelling, s->out);
}

static void write_body(const snapshot *s, const tac_view_body *body)
{
    tac_body_info info = tac_body_info_default();
    bool described = is_new(s, body) && tac_world_find_body(s->world, (tac_ref){body->pose.id, NULL}, &info);
    bool posed = s->spelling == TAC_PLAIN;
    tac_pack_map(s->out, 1U + (posed ? 3 : 0) + (described ? 2 : 0) + (info.name ? 1 : 0));
    tac_pack_whole(key(s, TAC_KEY_ID), body->pose.id);
    if (described)
        write_description(s, &info);
    if (posed)
        write_plain_pose(s, &body->pose);
}

static void write_bodies(const snapshot *s, body_filter *filter, uint32_t count)
{
    tac_pack_list(key(s, TAC_KEY_BODIES), count);
    for (size_t i = 0; i < s->view->bodies.count; i++)
        if (filter(s, &s->view->bodies.items[i]))
            write_body(s, &s->view->bodies.items[i]);
}

static void write_packed_poses(const snapshot *s)
{
    tac_buffer packed = {0};
    tac_id previous = 0;
    for (size_t i = 0; i < s->view->bodies.count; i++) {
        const tac_view_body *body = &s->view->bodies.items[i];
        if (is_changed(s, body)) {
            tac_pose_pack(&packed, &body->pose, previous);
            previous = body->pose.id;
        }
    }
    tac_pack_bytes(key(s, TAC_KEY_POSES), packed.bytes, packed.size);
    s->out->failed |= packed.failed;
    tac_buffer_free(&packed);
}

static void write_data(const snapshot *s, uint32_t count)
{
    tac_pack_list(key(s, TAC_KEY_DATA), count);
    for (size_t i = 0; i < s->view->data.count; i++) {
        if (!is_changed_datum(s, &s->view->data.items[i]))
            continue;
        const tac_datum *datum = &s->view->data.items[i].kept.datum;
        tac_pack_map(s->out, datum->owner == TAC_NO_ID ? 2 : 3);
        if (datum->owner != TAC_NO_ID)
            tac_pack_whole(key(s, TAC_KEY_BODY), datum->owner);
        tac_pack_text(key(s, TAC_KEY_KEY), datum->key);
        tac_value_encode(key(s, TAC_KEY_VALUE), &datum->value, s->spelling);
    }
}

void tac_view_write(const tac_view *view, const tac_world *world, uint64_t base, tac_spelling spelling,
                    tac_buffer *out)
{
    const snapshot s = {view, world, base, spelling, out};
    body_filter *is_listed = spelling == TAC_COMPACT ? is_new : is_changed;
    uint32_t removed = count_bodies(&s, is_removed);
    uint32_t listed = count_bodies(&s, is_listed);
    uint32_t packed = spelling == TAC_COMPACT ? count_bodies(&s, is_changed) : 0;
    uint32_t data = count_data(&s);

    tac_message head = {.type = TAC_MESSAGE_SNAPSHOT,
                        .spelling = spelling,
                        .tick = tac_world_tick(world),
                        .base = base,
                        .checksum = tac_world_checksum(world),
                        .view = view->checksum};
    size_t begun =
        tac_message_begin(out, &head, 0U + (removed > 0) + (listed > 0) + (packed > 0) + (data > 0));
    if (removed > 0)
        write_removed(&s, removed);
    if (listed > 0)
        write_bodies(&s, is_listed, listed);
    if (packed > 0)
        write_packed_poses(&s);
    if (data > 0)
        write_data(&s, data);
    tac_message_end(out, begun);
}
