#include "trial.h"

#include <stdlib.h>
#include <time.h>

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

tac_status start_trial(trial *t, uint32_t tick_rate, tac_error *error)
{
    t->replica = (tac_replica){.precision = t->config.precision, .tick_rate = tick_rate};
    t->feed = tac_feed_create(&t->config);
    return t->feed ? TAC_OK : tac_out_of_memory(error);
}

void end_trial(trial *t)
{
    tac_feed_destroy(t->feed);
    tac_replica_free(&t->replica);
    tac_buffer_free(&t->geometry);
    tac_buffer_free(&t->snapshot);
    tac_arena_free(&t->arena);
}

static bool is_close(const tac_rounded_pose *pose, const tac_body_info *body, tac_precision precision)
{
    const tac_fixed truth[TAC_POSE_WORDS] = {body->position.x, body->position.y, body->position.z,
                                             body->rotation.x, body->rotation.y, body->rotation.z,
                                             body->rotation.w};
    for (int i = 0; i < TAC_POSE_WORDS; i++) {
        uint32_t bits = i < TAC_POSITION_WORDS ? precision.position_bits : precision.rotation_bits;
        if (llabs(tac_pose_number(pose, i, precision) - truth[i]) > TAC_ONE >> (bits + 1))
            return false;
    }
    return pose->id == body->id && pose->asleep == body->asleep;
}

static tac_status check_bodies(const tac_replica *replica, const tac_world *world, tac_error *error)
{
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++)
        if (i >= replica->bodies.count ||
            !is_close(&replica->bodies.items[i].pose, &body, replica->precision))
            return tac_fail(error, TAC_ERROR_DESYNC, NULL, "body %U is out of place at tick %U", body.id,
                            tac_world_tick(world));
    return TAC_OK;
}

static tac_status receive(trial *t, const tac_buffer *frames, tac_error *error)
{
    tac_framer framer = {0};
    tac_bytes input = {frames->bytes, frames->size}, frame;
    tac_status status = tac_buffer_status(frames, error);
    while (status == TAC_OK && input.size > 0) {
        tac_message message;
        tac_arena_clear(&t->arena);
        status = tac_framer_next(&framer, &input, UINT32_MAX, &frame, error);
        if (status == TAC_OK)
            status = tac_message_read(frame.bytes, frame.size, &t->arena, &message, error);
        if (status != TAC_OK)
            break;
        t->bytes += frame.size;
        t->replica.shown = (double)t->replica.tick;
        status = message.type == TAC_MESSAGE_GEOMETRY ? tac_shelf_add(&t->replica.shelf, &message, error)
                                                      : tac_replica_apply(&t->replica, &message, error);
    }
    tac_framer_free(&framer);
    return status;
}

tac_status advance_trial(trial *t, const tac_view *view, const tac_world *world, tac_error *error)
{
    trial_ack *ack = &t->acks[tac_world_tick(world) % t->round_trip];
    tac_buffer_clear(&t->geometry);
    tac_buffer_clear(&t->snapshot);
    double began = cpu_seconds();
    tac_feed_acknowledge(t->feed, ack->tick, ack->seen);
    bool sent = tac_feed_write(t->feed, view, world, NULL, &t->snapshot);
    tac_feed_write_geometry(t->feed, world, &t->geometry);
    double written = cpu_seconds();
    t->writing += written - began;
    if (!sent)
        return TAC_OK;

    tac_status status = receive(t, &t->geometry, error);
    if (status == TAC_OK)
        status = receive(t, &t->snapshot, error);
    t->reading += cpu_seconds() - written;
    t->snapshots++;
    *ack = (trial_ack){t->replica.tick, t->replica.seen};
    return status == TAC_OK ? check_bodies(&t->replica, world, error) : status;
}
