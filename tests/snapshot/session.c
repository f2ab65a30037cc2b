/* The C client's side of snapshots, against the real room on the rig's clock. */
#include "server/rig.h"

#include <math.h>
#include <stdlib.h>

#include "session/session.h"

#define DRIFTER(name, z)                                         \
    "{'op': 'spawn', 'name': '" name "', 'position': [0, 0, " #z \
    "], 'velocity': [6, 0, 0], 'gravity_scale': 0, "             \
    "'linear_damping': 0, " BALL "}"
#define SCENE "{'commands': [" DRIFTER("near", 0) ", " DRIFTER("far", 50) "]}"

typedef struct player {
    rig *r;
    caller *c;
    tac_session *session;
    uint32_t desyncs, closes;
    tac_event last_event; /* its names do not last */
    bool named_tether;
} player;

static uint64_t now_of(const rig *r)
{
    return r->hub.context.now / TAC_MILLISECOND;
}

static player enter(rig *r, const tac_join *join)
{
    player p = {.r = r, .c = dial(r)};
    assert_int_equal(tac_session_create(join, now_of(r), &p.session, NULL), TAC_OK);
    tac_session_set_transport(p.session, TAC_TRANSPORT_REDIALS);
    return p;
}

static void play(player *p, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        tac_bytes output = tac_session_output(p->session);
        if (output.size > 0)
            say_bytes(p->c, output.bytes, output.size);
        tac_session_sent(p->session, output.size);
        run_ticks(p->r, 1);
        transcript *heard = &p->c->heard;
        if (p->c->peer)
            tac_outbox_take(&p->c->peer->outbox, &heard->bytes, SIZE_MAX);
        tac_bytes input = {heard->bytes.bytes + heard->read, heard->bytes.size - heard->read};
        tac_notice notice = tac_notice_default();
        while (tac_session_receive(p->session, &input, now_of(p->r), &notice)) {
            p->desyncs += notice.type == TAC_NOTICE_DESYNC;
            if (notice.type == TAC_NOTICE_EVENT) {
                p->last_event = *notice.event;
                p->named_tether |=
                    notice.event->joint_name && strcmp(notice.event->joint_name, "tether") == 0;
            }
            p->closes += notice.type == TAC_NOTICE_CLOSED;
        }
        heard->read = heard->bytes.size;
    }
}

static bool sees(const player *p, const char *name)
{
    tac_body_info info = tac_body_info_default();
    return tac_session_find_body(p->session, (tac_ref){TAC_NO_ID, name}, &info);
}

static void frames_lie_between_snapshots_of_the_precision_that_was_asked_for(void **state)
{
    rig *r = *state;
    start(r, SCENE);
    tac_join join = tac_join_default();
    join.snapshot_rate = 10;
    join.position_bits = 4;
    player p = enter(r, &join);
    float poses[2 * TAC_FLOATS_PER_POSE], before = 0;
    for (int tick = 0; tick < 120; tick++) {
        play(&p, 1);
        assert_int_equal(tac_session_frame(p.session, (double)r->hub.context.now / TAC_MILLISECOND, NULL),
                         TAC_OK);
        if (tick < 60)
            continue;
        assert_int_equal(tac_session_read_frame(p.session, NULL, poses, 2), 2);
        assert_true(tick == 60 || fabs(poses[0] - before - 0.1) < 0.02);
        before = poses[0];
        uint64_t shown = tac_session_shown_tick(p.session);
        assert_int_equal(shown, r->room->tick - 6);
        assert_true(fabs(poses[0] - (double)shown / 10) < 0.07);
        tac_session_read_poses(p.session, NULL, poses, 2);
        assert_true(poses[0] * 16 == roundf(poses[0] * 16) && poses[0] > before);
    }
    tac_session_destroy(p.session);
}

static void an_interest_holds_from_the_first_snapshot_and_one_set_during_an_outage_is_not_lost(void **state)
{
    rig *r = *state;
    start(r, SCENE);
    tac_interest interest = tac_interest_default();
    interest.follow = 1;
    interest.radius = TAC_WHOLE(10);
    tac_join join = tac_join_default();
    join.interest = &interest;
    player p = enter(r, &join);
    for (int tick = 0; tick < 10; tick++) {
        play(&p, 1);
        assert_false(sees(&p, "far"));
    }
    assert_true(sees(&p, "near"));

    interest.follow = 2;
    assert_int_equal(tac_session_set_interest(p.session, &interest, NULL), TAC_OK);
    hang_up(p.c);
    tac_session_interrupt(p.session, &(tac_error){.status = TAC_ERROR_SYSTEM}, 0);
    tac_session_redial(p.session);
    p.c = dial(r);
    play(&p, 5);
    assert_true(sees(&p, "far") && !sees(&p, "near") && p.desyncs == 0 && p.closes == 0);

    tac_error error;
    interest.issuer = 5;
    assert_int_equal(tac_session_set_interest(p.session, &interest, &error), TAC_ERROR_FORBIDDEN);
    interest = (tac_interest){.size = sizeof interest, .radius = TAC_ONE};
    assert_int_equal(tac_session_set_interest(p.session, &interest, &error), TAC_ERROR_INVALID);
    assert_error(&error, "radius", "needs");
    tac_session_destroy(p.session);
}

static void a_client_whose_view_goes_wrong_starts_again_or_closes_as_it_chose(void **state)
{
    rig *r = *state;
    start(r, SCENE);
    for (uint32_t recovers = 0; recovers < 2; recovers++) {
        tac_join join = tac_join_default();
        join.resynchronise = recovers;
        player p = enter(r, &join);
        play(&p, 10);
        tac_replica *replica = &p.session->watcher.replica;
        replica->kept.items[replica->kept.count - 1]->bodies.items[0].motion.words[0] += 100;
        play(&p, 10);
        assert_int_equal(p.desyncs, recovers);
        assert_int_equal(p.closes, !recovers);
        assert_int_equal(tac_session_tick(p.session) == r->room->tick, recovers);
        tac_session_destroy(p.session);
    }
}

static void joints_pieces_and_their_events_reach_the_client(void **state)
{
    rig *r = *state;
    start(r,
          "{'commands': [" DRIFTER("near", 0) ", " DRIFTER(
              "far",
              50) ", "
                  "{'op': 'spawn', 'name': 'crate', 'shapes': [{'type': 'box', 'half_extents': [1, 1, 1]}], "
                  "'position': [0, 0, 90]}, "
                  "{'op': 'add_joint', 'name': 'tether', 'type': 'rope', 'body_a': 'near', 'body_b': 'far'}, "
                  "{'tick': 10, 'op': 'despawn', 'body': 'far'}, "
                  "{'tick': 15, 'op': 'fracture', 'body': 'crate', 'pieces': 4}]}");
    player p = enter(r, NULL);
    play(&p, 5);
    tac_joint_info joint = tac_joint_info_default();
    assert_true(tac_session_joint_at(p.session, 0, &joint));
    assert_true(joint.type == TAC_JOINT_ROPE && llabs(joint.anchor_b.x - TAC_ONE / 2) < TAC_ONE / 500);
    assert_int_equal(p.desyncs, 0);
    p.session->watcher.replica.joints.items[0].hash++;
    play(&p, 3);
    assert_true(p.desyncs-- == 1 && tac_session_tick(p.session) == r->room->tick);
    play(&p, 4);
    assert_true(p.last_event.type == TAC_EVENT_JOINT_REMOVED && p.last_event.joint == joint.id &&
                p.named_tether);
    assert_int_equal(tac_session_joint_count(p.session), 0);

    play(&p, 7);
    assert_int_equal(p.last_event.type, TAC_EVENT_FRACTURED);
    tac_shape piece = tac_shape_default(TAC_SPHERE);
    assert_true(tac_session_shape_at(p.session, p.last_event.other, 0, &piece));
    assert_true(piece.type == TAC_HULL && piece.point_count >= 4 && p.desyncs == 0);
    tac_session_destroy(p.session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(frames_lie_between_snapshots_of_the_precision_that_was_asked_for),
        RIG_TEST(an_interest_holds_from_the_first_snapshot_and_one_set_during_an_outage_is_not_lost),
        RIG_TEST(joints_pieces_and_their_events_reach_the_client),
        RIG_TEST(a_client_whose_view_goes_wrong_starts_again_or_closes_as_it_chose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
