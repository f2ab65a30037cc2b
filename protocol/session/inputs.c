#include "session/session.h"

enum {
    KEEPALIVES_A_TIMEOUT = 5,
    /* Presses that come faster than one a tick spill into later ticks, up to this many. */
    MOST_SPILL = 4
};

static const tac_input_sample neutral;

static tac_input_sample *latest_of(tac_held_body *held)
{
    return &held->samples[held->count - 1];
}

static void drop_oldest(tac_held_body *held)
{
    held->count--;
    memmove(held->samples, held->samples + 1, held->count * sizeof *held->samples);
    memmove(held->first_sent, held->first_sent + 1, held->count * sizeof *held->first_sent);
}

static void confirm(tac_held_inputs *inputs, uint64_t sequence)
{
    if (sequence <= inputs->confirmed || sequence > inputs->sequence)
        return;
    inputs->confirmed = sequence;
    size_t kept = 0;
    for (size_t i = 0; i < inputs->bodies.count; i++) {
        tac_held_body *held = &inputs->bodies.items[i];
        while (held->count > 1 && held->first_sent[0] <= sequence)
            drop_oldest(held);
        if (held->first_sent[0] > sequence || !tac_inputs_match(latest_of(held), &neutral))
            inputs->bodies.items[kept++] = *held;
    }
    inputs->bodies.count = kept;
}

void tac_session_let_go(tac_session *session, tac_id body)
{
    tac_session_set_input(session, body, NULL, 0, 0, NULL);
}

/* The server also says "no such body" of one whose spawn is still on its way. */
static bool has_gone(const tac_session *session, tac_id body)
{
    tac_body_info info = tac_body_info_default();
    return session->unanswered == 0 && !tac_session_find_body(session, (tac_ref){.id = body}, &info);
}

void tac_session_take_timing(tac_session *session, const tac_message *timing)
{
    confirm(&session->inputs, timing->input_sequence);
    if (timing->status == TAC_OK)
        return;
    tac_session_notify(session, TAC_NOTICE_INPUT_REFUSED, timing)->id = timing->body;
    if (timing->status == TAC_ERROR_NOT_FOUND && has_gone(session, timing->body))
        tac_session_let_go(session, timing->body);
    if (session->predictor)
        tac_actions_take_input(&session->predictor->actions, timing->body, NULL, 0);
}

/* Returns whether any of them is unconfirmed. */
static bool write_samples(tac_session *session)
{
    tac_held_inputs *inputs = &session->inputs;
    tac_input_sample samples[TAC_MAX_INPUT_SAMPLES];
    uint32_t count = 0, share = TAC_MAX_INPUT_SAMPLES / (uint32_t)inputs->bodies.count;
    uint64_t tick = tac_session_aim(session);
    bool unconfirmed = false;
    for (size_t i = 0; i < inputs->bodies.count; i++) {
        tac_held_body *held = &inputs->bodies.items[i];
        for (uint32_t j = held->count > share ? held->count - share : 0; j < held->count; j++)
            samples[count++] = held->samples[j];
        if (latest_of(held)->tick > tick)
            tick = latest_of(held)->tick;
        unconfirmed |= held->first_sent[held->count - 1] > inputs->confirmed;
    }
    tac_buffer_clear(&session->draft);
    tac_input_write(&session->draft, inputs->sequence + 1, tick, samples, count);
    return unconfirmed;
}

void tac_session_send_inputs(tac_session *session)
{
    tac_held_inputs *inputs = &session->inputs;
    inputs->due = UINT64_MAX;
    if (inputs->bodies.count == 0)
        return;
    bool may_be_lost = write_samples(session) && session->transport & TAC_TRANSPORT_LATEST_LANE;
    bool queued = tac_session_queue_latest(session, TAC_LATEST_INPUT);
    inputs->sequence += queued;
    uint64_t wait =
        may_be_lost || !queued ? 1000 / session->tick_rate : inputs->timeout / KEEPALIVES_A_TIMEOUT;
    inputs->due = session->now + wait + 1;
}

static tac_held_body *find(const tac_held_inputs *inputs, tac_id body)
{
    for (size_t i = 0; i < inputs->bodies.count; i++)
        if (inputs->bodies.items[i].samples[0].body == body)
            return &inputs->bodies.items[i];
    return NULL;
}

/* A change within one tick replaces the one before, unless that would swallow a press or a release. */
static void add_sample(tac_held_body *held, tac_input_sample sample, uint64_t sequence)
{
    const tac_input_sample last = held->count > 0 ? *latest_of(held) : neutral;
    uint32_t toggled = last.buttons ^ sample.buttons;
    bool spills = toggled & held->toggled && last.tick < sample.tick + MOST_SPILL;
    if (last.tick >= sample.tick && !spills) {
        sample.tick = last.tick;
        toggled ^= held->toggled;
        held->count--;
    } else if (last.tick >= sample.tick) {
        sample.tick = last.tick + 1;
    }
    if (held->count == TAC_REPEATED_SAMPLES)
        drop_oldest(held);
    held->toggled = toggled;
    held->samples[held->count] = sample;
    held->first_sent[held->count++] = sequence;
}

static tac_status check_input(tac_id body, const int16_t *axes, uint32_t axis_count, tac_error *error)
{
    if (body == TAC_NO_ID || body > TAC_MAX_ID)
        return tac_fail(error, TAC_ERROR_INVALID, "body", "%U is no body's id", body);
    if (axis_count > TAC_INPUT_AXES || (axis_count > 0 && !axes))
        return tac_fail(error, TAC_ERROR_INVALID, "axes", "must be up to %u numbers",
                        (uint32_t)TAC_INPUT_AXES);
    return TAC_OK;
}

tac_status tac_session_set_input(tac_session *session, tac_id body, const int16_t *axes, uint32_t axis_count,
                                 uint32_t buttons, tac_error *error)
{
    tac_status status = tac_session_check_open(session, error);
    if (status == TAC_OK)
        status = check_input(body, axes, axis_count, error);
    if (status != TAC_OK)
        return status;
    tac_input_sample sample = {.body = body, .tick = tac_session_aim(session), .buttons = buttons};
    for (uint32_t i = 0; i < axis_count; i++)
        sample.axes[i] = (int16_t)(axes[i] < -TAC_FULL_AXIS ? -TAC_FULL_AXIS : axes[i]);

    tac_held_inputs *inputs = &session->inputs;
    tac_held_body *held = find(inputs, body);
    if (tac_inputs_match(held ? latest_of(held) : &neutral, &sample))
        return TAC_OK;
    if (!held && inputs->bodies.count == TAC_MAX_INPUT_SAMPLES)
        return tac_fail(error, TAC_ERROR_LIMIT, "body", "a session holds input for %u bodies at most",
                        (uint32_t)TAC_MAX_INPUT_SAMPLES);
    if (!held && !TAC_LIST_ADD(inputs->bodies, (tac_held_body){0}))
        return tac_out_of_memory(error);
    if (!held)
        held = &inputs->bodies.items[inputs->bodies.count - 1];
    add_sample(held, sample, inputs->sequence + 1);
    if (session->predictor)
        tac_predictor_add(session->predictor,
                          (tac_action){.tick = latest_of(held)->tick, .command = tac_input_command(&sample)});
    /* With more bodies, the changes of one frame share a message at the next poll. */
    if (inputs->bodies.count == 1 && session->phase == TAC_SESSION_JOINED)
        tac_session_send_inputs(session);
    else
        inputs->due = 0;
    return TAC_OK;
}
