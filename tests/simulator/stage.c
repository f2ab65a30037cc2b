#include "simulator/stage.h"

#include <stdio.h>
#include <stdlib.h>

enum { NANOSECONDS_EACH = 1000 };

uint64_t stage_roll(stage *s, uint64_t most)
{
    return (uint64_t)roll_between(&s->dice, 0, (tac_fixed)most);
}

stage *stage_create(uint64_t seed)
{
    stage *s = calloc(1, sizeof *s);
    must(s != NULL, "start");
    s->dice.state = seed;
    s->limits = tac_limits_default();
    s->room_config = tac_room_config_default();
    s->step = MILLISECONDS;
    s->now = 1000 * SECONDS;
    return s;
}

static void draw(void *context, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)stage_roll(context, 255);
}

static void print_log(void *context, tac_log_level level, const char *line)
{
    (void)level;
    const stage *s = context;
    if (s->verbose)
        printf("tick %4llu  %s\n", (unsigned long long)(s->room ? s->room->tick : 0), line);
}

/* An address names its seat by its host, and each link has a port of its own. */
static void send_datagram(void *context, tac_bytes datagram, const tac_udp_address *to)
{
    stage *s = context;
    seat *place = &s->seats[to->host[15]];
    place->datagrams_down++;
    place->bytes_down += datagram.size;
    if (s->now >= place->cut_until)
        must(tac_impairment_put(place->down, datagram.bytes, datagram.size, to->port, s->now), "send");
}

void stage_open(stage *s, const tac_scene *scene)
{
    tac_server_config config = tac_server_config_default();
    config.limits = &s->limits;
    config.log = print_log;
    config.log_context = s;
    s->room_config.scene = scene;
    must(tac_hub_init(&s->hub, &config, s->now * NANOSECONDS_EACH, NULL) == TAC_OK, "make a hub");
    s->hub.random = draw;
    s->hub.random_context = s;
    must(tac_hub_add_room(&s->hub, &s->room_config, &s->room, NULL) == TAC_OK, "make a room");
    tac_udp_endpoint_init(&s->endpoint, &s->hub, (tac_udp_outlet){send_datagram, NULL, s});
    tac_room_open(s->room);
}

/* A turn's work is done at its end, so that all that happens meanwhile meets a room that is working. */
static void run_room(stage *s, bool hurry)
{
    tac_room *room = s->room;
    if (!hurry && tac_room_due(room) <= s->hub.context.now) {
        tac_room_begin_turn(room);
        s->turn_began = s->hub.context.now;
        s->turn_ends = s->now + stage_roll(s, s->slowest_work);
    }
    if (room->working && (hurry || s->now >= s->turn_ends)) {
        tac_room_work(room);
        tac_hub_end_turn(&s->hub, room, s->turn_began);
        if (tac_room_claim_round(room))
            s->round_ends = s->now + stage_roll(s, 8 * s->slowest_work);
    }
    if (room->desk.phase == TAC_DESK_ANSWERING && (hurry || s->now >= s->round_ends)) {
        tac_room_answer_round(room);
        tac_room_close_round(room);
    }
    if (tac_room_begin_build(room)) {
        tac_room_build(room);
        tac_room_end_build(room);
    }
}

void stage_step(stage *s)
{
    s->now += s->step;
    tac_context_set_time(&s->hub.context, s->now * NANOSECONDS_EACH);
    for (size_t i = 0; i < s->seat_count; i++)
        seat_serve(&s->seats[i]);
    tac_udp_endpoint_flush(&s->endpoint);
    run_room(s, false);
    if (s->now >= s->next_sweep) {
        tac_hub_sweep(&s->hub);
        s->next_sweep = s->now + TAC_SWEEP_INTERVAL / NANOSECONDS_EACH;
    }
    tac_udp_endpoint_flush(&s->endpoint);
    for (size_t i = 0; i < s->seat_count; i++)
        seat_poll(&s->seats[i]);
}

void stage_run(stage *s, uint64_t duration)
{
    for (uint64_t end = s->now + duration; s->now < end;)
        stage_step(s);
}

void stage_destroy(stage *s)
{
    run_room(s, true);
    tac_udp_endpoint_free(&s->endpoint);
    for (size_t i = 0; i < s->seat_count; i++)
        seat_free(&s->seats[i]);
    tac_hub_free(&s->hub);
    tac_buffer_free(&s->bytes);
    free(s);
}
