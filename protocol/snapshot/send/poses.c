/* The poses of a compact snapshot, packed or coded. */
#include "snapshot/send/feed.h"

#include <math.h>
#include <tactus/convert.h>

static const tac_motion *find_anchor(const void *context, tac_id body)
{
    const tac_entry *entry = tac_feed_find(context, body);
    return entry->anchor.tick > entry->forgotten ? &entry->anchor : NULL;
}

static void measure_gravity(const tac_draft *draft, int32_t gravity[TAC_AXIS_COUNT])
{
    tac_settings settings = {.size = sizeof settings};
    tac_world_settings(draft->world, &settings);
    const tac_fixed pulls[TAC_AXIS_COUNT] = {settings.gravity.x, settings.gravity.y, settings.gravity.z};
    double rate = draft->view->tick_rate;
    double unit = (TAC_FINE << draft->feed->config.precision.position_bits) / (rate * rate);
    for (int axis = 0; axis < TAC_AXIS_COUNT; axis++)
        gravity[axis] = (int32_t)fmin(fmax(round(tac_to_double(pulls[axis]) * unit), -TAC_MOST_GRAVITY),
                                      TAC_MOST_GRAVITY);
}

static bool code_poses(tac_draft *draft)
{
    tac_feed *feed = draft->feed;
    tac_coded_destroy(draft->coded);
    tac_coded *coded = draft->coded = tac_coded_create(tac_world_tick(draft->world), feed->base.coded);
    if (!coded || !TAC_LIST_RESERVE(coded->bodies, draft->count))
        return false;
    if (draft->count == 0)
        return true;
    for (size_t i = 0; i < draft->count; i++) {
        const tac_rounded_pose *pose = &feed->owed.items[i]->pose;
        tac_coded_body *body = &coded->bodies.items[coded->bodies.count++];
        *body = (tac_coded_body){pose->id, {.asleep = pose->asleep}};
        memcpy(body->motion.words, pose->words, sizeof pose->words);
    }
    measure_gravity(draft, coded->gravity);
    tac_encode_poses(coded, feed->base.coded, &(tac_anchors){find_anchor, feed}, feed->config.precision,
                     &feed->poses);
    return true;
}

bool tac_write_poses(tac_draft *draft)
{
    tac_feed *feed = draft->feed;
    tac_buffer_clear(&feed->poses);
    if (feed->config.coded)
        return code_poses(draft) && !feed->poses.failed;
    for (size_t i = 0; i < draft->count; i++)
        tac_pose_pack(&feed->poses, &feed->owed.items[i]->pose, i > 0 ? feed->owed.items[i - 1]->pose.id : 0);
    return !feed->poses.failed;
}
