/* The fields of a snapshot message. */
#include "snapshot/send/feed.h"

/* Goes through the items of one list, writing them unless `dry`, and returns how many there are. */
typedef uint32_t list_writer(const tac_draft *draft, bool dry);

static bool is_plain(const tac_draft *draft)
{
    return draft->feed->config.spelling == TAC_PLAIN;
}

/* Returns the buffer, for the value that follows. */
static tac_buffer *key(const tac_draft *draft, tac_key key)
{
    tac_key_pack(draft->out, draft->feed->config.spelling, key);
    return draft->out;
}

static bool is_being_described(const tac_entry *entry)
{
    return entry->chosen && entry->confirmed < entry->described;
}

static bool is_describing(const tac_draft *draft)
{
    for (size_t i = 0; i < draft->count; i++)
        if (is_being_described(draft->feed->owed.items[i]))
            return true;
    return false;
}

static uint32_t write_removed(const tac_draft *draft, bool dry)
{
    const tac_feed *feed = draft->feed;
    uint32_t count = 0;
    for (size_t i = 0; feed->base.tick > 0 && i < feed->removals.count; i++) {
        const tac_removal *removal = &feed->removals.items[i];
        if (removal->tick <= feed->base.tick)
            continue;
        count++;
        if (!dry)
            tac_pack_whole(draft->out, removal->id);
    }
    return count;
}

static void write_plain_pose(const tac_draft *draft, const tac_rounded_pose *pose)
{
    tac_pack_list(key(draft, TAC_KEY_POSITION), TAC_POSITION_WORDS);
    for (int i = 0; i < TAC_POSE_WORDS; i++) {
        if (i == TAC_POSITION_WORDS)
            tac_pack_list(key(draft, TAC_KEY_ROTATION), TAC_POSE_WORDS - TAC_POSITION_WORDS);
        tac_pack_number(draft->out, tac_pose_number(pose, i, draft->feed->config.precision));
    }
    tac_pack_boolean(key(draft, TAC_KEY_ASLEEP), pose->asleep);
}

const char *tac_joint_type_name(tac_joint_type type)
{
    return tac_choice_name(TAC_ADD_JOINT, offsetof(tac_command, add_joint.type), type);
}

const char *tac_body_type_name(tac_body_type type)
{
    return tac_choice_name(TAC_SPAWN, offsetof(tac_command, spawn.type), type);
}

static void write_description(const tac_draft *draft, const tac_body_info *info)
{
    if (info->name)
        tac_pack_text(key(draft, TAC_KEY_NAME), info->name);
    if (info->revision != 0)
        tac_pack_whole(key(draft, TAC_KEY_REVISION), info->revision);
    if (is_plain(draft))
        tac_pack_text(key(draft, TAC_KEY_TYPE), tac_body_type_name(info->type));
    else
        tac_pack_whole(key(draft, TAC_KEY_TYPE), info->type);
    tac_pack_list(key(draft, TAC_KEY_SHAPES), info->shape_count);
    for (uint32_t i = 0; i < info->shape_count; i++)
        tac_write_named_shape(draft->out, draft->feed->config.spelling, draft->world, info->id, i);
}

static void write_body(const tac_draft *draft, const tac_entry *entry)
{
    tac_body_info info = tac_body_info_default();
    bool described = is_being_described(entry) &&
                     tac_world_find_body(draft->world, (tac_ref){entry->pose.id, NULL}, &info);
    tac_pack_map(draft->out, 1U + (is_plain(draft) ? 3 : 0) + (described ? 2 : 0) + (info.name != NULL) +
                                 (info.revision != 0));
    tac_pack_whole(key(draft, TAC_KEY_ID), entry->pose.id);
    if (described)
        write_description(draft, &info);
    if (is_plain(draft))
        write_plain_pose(draft, &entry->pose);
}

static uint32_t write_bodies(const tac_draft *draft, bool dry)
{
    uint32_t count = 0;
    for (size_t i = 0; i < draft->count; i++) {
        const tac_entry *entry = draft->feed->owed.items[i];
        if (!is_plain(draft) && !is_being_described(entry))
            continue;
        count++;
        if (!dry)
            write_body(draft, entry);
    }
    return count;
}

static uint32_t write_teleports(const tac_draft *draft, bool dry)
{
    uint32_t count = 0;
    for (size_t i = 0; draft->feed->base.tick > 0 && i < draft->count; i++) {
        const tac_entry *entry = draft->feed->owed.items[i];
        if (entry->confirmed == 0 || entry->jumped <= entry->confirmed)
            continue;
        count++;
        if (!dry) {
            tac_pack_list(draft->out, 2);
            tac_pack_whole(draft->out, entry->pose.id);
            tac_pack_whole(draft->out, entry->jumped);
        }
    }
    return count;
}

static bool is_owed_datum(const tac_feed *feed, const tac_view_datum *known)
{
    const tac_datum *datum = &known->kept.datum;
    bool exists = datum->value.type != TAC_VALUE_NONE;
    bool is_news = feed->base.tick > 0 && known->changed > feed->base.tick;
    if (datum->owner == TAC_NO_ID)
        return is_news || (exists && feed->base.tick == 0);
    const tac_entry *owner = tac_feed_find(feed, datum->owner);
    return owner && ((is_news && (owner->held || owner->chosen)) || (exists && is_being_described(owner)));
}

static uint32_t write_data(const tac_draft *draft, bool dry)
{
    const tac_feed *feed = draft->feed;
    if (draft->view->data_changed <= feed->base.tick && !is_describing(draft))
        return 0;
    uint32_t count = 0;
    for (size_t i = 0; i < draft->view->data.count; i++) {
        if (!is_owed_datum(feed, &draft->view->data.items[i]))
            continue;
        count++;
        if (dry)
            continue;
        const tac_datum *datum = &draft->view->data.items[i].kept.datum;
        tac_pack_map(draft->out, datum->owner == TAC_NO_ID ? 2 : 3);
        if (datum->owner != TAC_NO_ID)
            tac_pack_whole(key(draft, TAC_KEY_BODY), datum->owner);
        tac_pack_text(key(draft, TAC_KEY_KEY), datum->key);
        tac_value_encode(key(draft, TAC_KEY_VALUE), &datum->value, feed->config.spelling);
    }
    return count;
}

/* A joint goes with whichever of its bodies comes last, and when it changes. */
static bool is_owed_joint(const tac_feed *feed, const tac_view_joint *joint)
{
    bool owed = feed->base.tick > 0 && joint->changed > feed->base.tick;
    for (int end = joint->tie.bodies[0] == TAC_NO_ID; end < 2; end++) {
        const tac_entry *body = tac_feed_find(feed, joint->tie.bodies[end]);
        if (!body || !(body->chosen || (body->held && feed->base.tick > 0)))
            return false;
        owed |= !joint->gone && is_being_described(body);
    }
    return owed;
}

static uint32_t write_joints(const tac_draft *draft, bool dry)
{
    const tac_view *view = draft->view;
    if (view->joints_changed <= draft->feed->base.tick && !is_describing(draft))
        return 0;
    uint32_t count = 0;
    for (size_t i = 0; i < view->joints.count; i++) {
        const tac_view_joint *joint = &view->joints.items[i];
        if (!is_owed_joint(draft->feed, joint))
            continue;
        count++;
        if (!dry)
            tac_tie_write(draft->out, draft->feed->config.spelling, &joint->tie, joint->gone);
    }
    return count;
}

static const struct {
    tac_key key;
    list_writer *write;
} lists[] = {
    {TAC_KEY_REMOVED, write_removed}, {TAC_KEY_BODIES, write_bodies}, {TAC_KEY_TELEPORTS, write_teleports},
    {TAC_KEY_DATA, write_data},       {TAC_KEY_JOINTS, write_joints},
};

enum { LIST_COUNT = sizeof lists / sizeof *lists };

/* Of the bodies that it leaves out, the server cannot know which pose the client has. */
static uint32_t partial_checksum(const tac_draft *draft)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < draft->count; i++)
        sum += draft->feed->owed.items[i]->hash;
    return sum;
}

static uint32_t joints_checksum(const tac_draft *draft)
{
    const tac_view *view = draft->view;
    bool sees_all = draft->feed->entries.count == view->bodies.count;
    uint32_t sum = 0;
    for (size_t i = 0; i < view->joints.count; i++) {
        const tac_tie *tie = &view->joints.items[i].tie;
        if (!view->joints.items[i].gone &&
            (sees_all || ((tie->bodies[0] == TAC_NO_ID || tac_feed_find(draft->feed, tie->bodies[0])) &&
                          tac_feed_find(draft->feed, tie->bodies[1]))))
            sum += tie->hash;
    }
    return sum;
}

void tac_write_snapshot(tac_draft *draft)
{
    tac_feed *feed = draft->feed;
    bool partial = draft->count < feed->owed.count, posed = !is_plain(draft) && draft->count > 0;
    bool afresh = !is_plain(draft) && feed->base.tick > 0 && feed->base.tick <= feed->parted_tick;
    uint32_t counts[LIST_COUNT], more = 0U + partial + posed + afresh;
    for (size_t i = 0; i < LIST_COUNT; i++) {
        counts[i] = lists[i].write(draft, true);
        more += counts[i] > 0;
    }
    tac_message head = {.type = TAC_MESSAGE_SNAPSHOT,
                        .spelling = feed->config.spelling,
                        .tick = tac_world_tick(draft->world),
                        .base = feed->base.tick,
                        .checksum = tac_world_checksum(draft->world),
                        .view = partial ? partial_checksum(draft) : draft->checksum,
                        .joint_view = partial ? 0 : joints_checksum(draft)};
    size_t begun = tac_message_begin(draft->out, &head, more);
    if (partial)
        tac_pack_boolean(key(draft, TAC_KEY_PARTIAL), true);
    if (afresh)
        tac_pack_boolean(key(draft, TAC_KEY_AFRESH), true);
    for (size_t i = 0; i < LIST_COUNT; i++) {
        if (counts[i] > 0) {
            tac_pack_list(key(draft, lists[i].key), counts[i]);
            lists[i].write(draft, false);
        }
    }
    if (!is_plain(draft) && !tac_write_poses(draft))
        draft->out->failed = true;
    if (posed)
        tac_pack_bytes(key(draft, feed->config.coded ? TAC_KEY_CODED : TAC_KEY_POSES), feed->poses.bytes,
                       feed->poses.size);
    tac_message_end(draft->out, begun);
}
