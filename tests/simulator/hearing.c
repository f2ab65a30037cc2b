/* Checking each notice against the ledger. */
#include <stdio.h>

#include "simulator/ledger.h"

static void hear_join(player *p)
{
    tac_session *session = p->seat->session;
    p->joined = true;
    if (p->join.secret) {
        p->trial->sums->takeovers++;
        /* Its last ball may never have reached the server. */
        p->ball = TAC_NO_ID;
    }
    memcpy(p->secret, tac_session_secret(session), sizeof p->secret);
}

static void hear_tick(player *p, const tac_notice *notice)
{
    trial *t = p->trial;
    const tac_world *world = tac_session_world(p->seat->session);
    uint64_t checksum = world ? tac_world_recompute_checksum(world) : notice->checksum;
    CHECK(t, notice->tick < t->truth.count && checksum == t->truth.items[notice->tick].checksum,
          "tick %U is not the server's", notice->tick);
    CHECK(t, notice->tick > p->last_tick, "tick %U came after %U", notice->tick, p->last_tick);
    if (p->first_tick == 0) {
        p->first_tick = notice->tick;
    } else if (world &&
               (p->corrupted || notice->tick != p->last_tick + 1 || notice->tick == p->unsure_from)) {
        /* A state has come, in place of ticks that were wrong or that the server no longer had. */
        bool excused = p->unsure_from == p->last_tick + 1 ||
                       t->stage->limits.max_backlog < tac_limits_default().max_backlog;
        CHECK(t, excused, "ticks were skipped after %U", p->last_tick);
        p->unsure_from = p->unsure_from != 0 ? p->unsure_from : p->last_tick + 1;
        p->unsure_to = notice->tick;
        p->corrupted = false;
    }
    p->last_tick = notice->tick;
    t->sums->verified_ticks++;
}

static void hear_answer(player *p, const tac_notice *notice)
{
    trial *t = p->trial;
    for (size_t i = t->deeds.count; i-- > 0;) {
        deed *done = &t->deeds.items[i];
        if (done->life != p->life || done->sequence != notice->sequence)
            continue;
        CHECK(t, !done->answered, "deed %U was answered twice", (uint64_t)i);
        done->answered = true;
        done->accepted = notice->error.status == TAC_OK;
        done->tick = notice->tick;
        return;
    }
    CHECK(t, p->join.secret, "command %U was answered, and never sent", notice->sequence);
}

static void hear_message(player *p, const tac_notice *notice)
{
    trial *t = p->trial;
    uint64_t place = 0;
    memcpy(&place, notice->bytes.bytes, sizeof place);
    CHECK(t, notice->tick > p->last_tick || !tac_session_world(p->seat->session),
          "message %U came after its tick", place);
    /* A process that takes a session over hears again what the last one had not confirmed. */
    if (!p->join.secret)
        CHECK(t, ++t->deeds.items[place].heard_by[p - t->players] == 1, "message %U was heard twice", place);
}

static void hear_event(player *p, const tac_notice *notice)
{
    trial *t = p->trial;
    if (notice->certainty == TAC_PREDICTED) {
        CHECK(t, notice->prediction == p->verdicts.count + 1, "prediction %U is out of turn",
              notice->prediction);
        must(TAC_LIST_ADD(p->verdicts, 0), "keep an event");
        t->sums->predicted_events++;
        return;
    }
    if (notice->prediction != 0)
        CHECK(t, notice->prediction <= p->verdicts.count && ++p->verdicts.items[notice->prediction - 1] == 1,
              "prediction %U has a second verdict", notice->prediction);
    t->sums->withdrawn_events += notice->certainty == TAC_WITHDRAWN;
    if (notice->certainty != TAC_CONFIRMED)
        return;
    while (p->events.count <= notice->tick)
        must(TAC_LIST_ADD(p->events, 0), "keep an event");
    p->events.items[notice->tick] += event_hash(notice->event);
    t->sums->events++;
}

static void hear_results(player *p, const tac_notice *notice)
{
    trial *t = p->trial;
    if (p->first_query == 0 || notice->echo < p->first_query)
        return;
    CHECK(t, p->open_queries-- > 0, "query %U has results twice", notice->echo);
    tac_answer answer = tac_answer_into(NULL, 0);
    CHECK(t,
          notice->error.status == TAC_ERROR_EXPIRED ||
              (notice->result_count == 1 && tac_notice_result(notice, 0, &answer, NULL) == TAC_OK &&
               answer.found),
          "query %U missed the ground: %s", notice->echo, notice->error.message);
    t->sums->queries++;
}

void player_hear(seat *place, const tac_notice *notice)
{
    player *p = place->owner;
    trial *t = p->trial;
    if (t->stage->verbose && notice->error.message[0])
        printf("tick %4llu  player %d hears %d: %s\n", (unsigned long long)t->stage->room->tick,
               (int)(p - t->players), notice->type, notice->error.message);
    switch (notice->type) {
    case TAC_NOTICE_JOINED:
        hear_join(p);
        break;
    case TAC_NOTICE_TICK:
        hear_tick(p, notice);
        break;
    case TAC_NOTICE_ANSWER:
        hear_answer(p, notice);
        break;
    case TAC_NOTICE_MESSAGE:
        hear_message(p, notice);
        break;
    case TAC_NOTICE_EVENT:
        hear_event(p, notice);
        break;
    case TAC_NOTICE_RESULTS:
        hear_results(p, notice);
        break;
    case TAC_NOTICE_RESUMED:
        t->sums->resumes++;
        break;
    case TAC_NOTICE_DESYNC:
        CHECK(t,
              p->corrupted && notice->tick == p->unsure_from && strcmp(notice->error.field, "datum(0)") == 0,
              "unforeseen at %s: %s", notice->error.field, notice->error.message);
        t->sums->desyncs++;
        break;
    case TAC_NOTICE_CLOSED:
        /* A first join gives up after a few tries, and its player then starts afresh. */
        CHECK(t, !p->joined, "a session closed: %s", notice->error.message);
        break;
    default:
        break;
    }
}

void player_audit(player *p, uint64_t tick)
{
    trial *t = p->trial;
    for (uint64_t at = p->first_tick + 1; at <= tick; at++) {
        uint64_t heard = at < p->events.count ? p->events.items[at] : 0;
        CHECK(t, heard == t->truth.items[at].events || (at >= p->unsure_from && at <= p->unsure_to),
              "the events of tick %U are not the server's", at);
    }
    for (size_t i = 0; i < p->awaited_verdicts; i++)
        CHECK(t, p->verdicts.items[i] == 1, "prediction %U has no verdict", (uint64_t)i + 1);
    for (size_t i = 0; i < t->deeds.count; i++) {
        const deed *done = &t->deeds.items[i];
        bool owed = done->is_message && done->times > 0 && done->life != p->life && !p->join.secret &&
                    done->seen_at > p->first_tick && done->seen_at <= tick;
        CHECK(t, !owed || done->heard_by[p - t->players] == 1, "message %U was not heard", (uint64_t)i);
        CHECK(t, done->answered || done->life != p->life, "deed %U has no answer", (uint64_t)i);
    }
}
