/* Written by hand into a buffer: a trace prints millions of numbers, each with its exact digits. */
#include "run/state_json.h"

#include <stdio.h>
#include <stdlib.h>

#include "terminal/json_object.h"

static void append_body(tac_buffer *out, const tac_body_info *body)
{
    cli_json_open(out, NULL, "{");
    cli_json_whole(out, "id", body->id);
    cli_json_text(out, "name", body->name);
    cli_json_vector(out, "position", body->position);
    cli_json_rotation(out, "rotation", body->rotation);
    cli_json_vector(out, "velocity", body->velocity);
    cli_json_vector(out, "angular_velocity", body->angular_velocity);
    cli_json_boolean(out, "asleep", body->asleep);
    cli_append(out, "}");
}

static void append_bodies(tac_buffer *out, const tac_world *world)
{
    cli_json_open(out, "bodies", "[");
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++)
        if (body.type != TAC_STATIC)
            append_body(out, &body);
    cli_append(out, "]");
}

/* By its name, or else its id. */
static void append_party(tac_buffer *out, const char *key, tac_id id, const char *name)
{
    if (id != TAC_NO_ID && name)
        cli_json_text(out, key, name);
    else if (id != TAC_NO_ID)
        cli_json_whole(out, key, id);
}

static void open_object(tac_buffer *out, tac_id id, const char *name)
{
    cli_json_open(out, NULL, "{");
    cli_json_whole(out, "id", id);
    cli_json_text(out, "name", name);
}

static void append_joints(tac_buffer *out, const tac_world *world)
{
    cli_json_open(out, "joints", "[");
    tac_joint_info joint = tac_joint_info_default();
    for (uint32_t i = 0; tac_world_joint_at(world, i, &joint); i++) {
        open_object(out, joint.id, joint.name);
        cli_json_number(out, "position", joint.position);
        cli_json_vector(out, "force", joint.force);
        cli_json_vector(out, "torque", joint.torque);
        cli_append(out, "}");
    }
    cli_append(out, "]");
}

static void append_medium(tac_buffer *out, const tac_medium_info *medium)
{
    open_object(out, medium->id, medium->name);
    cli_json_text(out, "type", tac_medium_type_name(medium->type));
    cli_json_vector(out, "low", medium->low);
    cli_json_vector(out, "high", medium->high);
    cli_json_whole(out, "points", medium->point_count);
    cli_json_whole(out, "faces", medium->face_count);
    cli_json_whole(out, "cells", (uint64_t)medium->cells[0] * medium->cells[1] * medium->cells[2]);
    cli_append(out, "}");
}

static void append_media(tac_buffer *out, const tac_world *world)
{
    cli_json_open(out, "media", "[");
    tac_medium_info medium = tac_medium_info_default();
    for (uint32_t i = 0; tac_world_medium_at(world, i, &medium); i++)
        append_medium(out, &medium);
    cli_append(out, "]");
}

static void append_contact(tac_buffer *out, const tac_event *event)
{
    cli_json_whole(out, "shape", event->shape);
    cli_json_whole(out, "other_shape", event->other_shape);
    cli_json_vector(out, "point", event->point);
    cli_json_vector(out, "normal", event->normal);
    cli_json_number(out, "impulse", event->impulse);
    if (event->type == TAC_EVENT_CONTACT_HIT)
        cli_json_number(out, "speed", event->speed);
}

static void append_events(tac_buffer *out, const tac_world *world)
{
    cli_json_open(out, "events", "[");
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++) {
        cli_json_open(out, NULL, "{");
        cli_json_text(out, "type", tac_event_type_name(event.type));
        append_party(out, "joint", event.joint, event.joint_name);
        append_party(out, "trigger", event.trigger, event.trigger_name);
        append_party(out, "body", event.body, event.name);
        append_party(out, "other", event.other, event.other_name);
        if (tac_is_contact_event(event.type))
            append_contact(out, &event);
        cli_append(out, "}");
    }
    cli_append(out, "]");
}

/* Without the braces. */
static void append_hit(tac_buffer *out, const tac_hit *hit)
{
    append_party(out, "body", hit->body, hit->name);
    cli_json_whole(out, "shape", hit->shape);
    cli_json_number(out, "distance", hit->distance);
    cli_json_vector(out, "point", hit->point);
    cli_json_vector(out, "normal", hit->normal);
    if (hit->inside)
        cli_json_number(out, "depth", hit->depth);
    if (hit->triangle != TAC_NO_TRIANGLE)
        cli_json_whole(out, "triangle", hit->triangle);
    if (hit->material)
        cli_json_text(out, "material", hit->material);
}

static void append_answer(tac_buffer *out, tac_find find, const tac_answer *answer)
{
    cli_json_open(out, NULL, "{");
    cli_json_boolean(out, "hit", answer->found > 0);
    if (find == TAC_FIND_ALL) {
        cli_json_open(out, "hits", "[");
        for (uint32_t i = 0; i < answer->count; i++) {
            cli_json_open(out, NULL, "{");
            append_hit(out, &answer->hits[i]);
            cli_append(out, "}");
        }
        cli_append(out, "]");
    } else if (answer->count > 0) {
        append_hit(out, answer->hits);
    }
    cli_append(out, "}");
}

/* Asks again with more room if there are more hits than a first guess holds. */
static tac_status ask_and_append(tac_buffer *out, const tac_world *world, const tac_query *query,
                                 tac_error *error)
{
    enum { USUAL_HITS = 64 };
    tac_hit usual[USUAL_HITS];
    tac_hit *many = NULL;
    tac_answer answer = tac_answer_into(usual, USUAL_HITS);
    tac_status status = tac_world_query(world, query, &answer, error);
    if (answer.found > USUAL_HITS) {
        many = calloc(answer.found, sizeof *many);
        answer = tac_answer_into(many, answer.found);
        status = many ? tac_world_query(world, query, &answer, error) : tac_out_of_memory(error);
    }
    if (status == TAC_OK)
        append_answer(out, query->find, &answer);
    free(many);
    return status;
}

static tac_status append_answers(tac_buffer *out, const tac_scene *scene, const tac_world *world,
                                 tac_error *error)
{
    uint32_t count = 0;
    const tac_scene_query *due = tac_scene_queries_at(scene, tac_world_tick(world), &count);
    cli_json_open(out, "queries", "[");
    for (uint32_t i = 0; i < count; i++) {
        tac_status status = ask_and_append(out, world, &due[i].query, error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "queries", due[i].index);
            return status;
        }
    }
    cli_append(out, "]");
    return TAC_OK;
}

tac_status cli_append_state(tac_buffer *out, const tac_scene *scene, const tac_world *world,
                            const double *ms_per_tick, tac_error *error)
{
    cli_append(out, "{");
    cli_json_whole(out, "tick", tac_world_tick(world));
    cli_json_checksum(out, "checksum", tac_world_checksum(world));
    append_bodies(out, world);
    if (tac_world_joint_count(world) > 0)
        append_joints(out, world);
    if (tac_world_medium_count(world) > 0)
        append_media(out, world);
    append_events(out, world);
    tac_status status = append_answers(out, scene, world, error);
    if (ms_per_tick) {
        char digits[32];
        snprintf(digits, sizeof digits, "%.6f", *ms_per_tick);
        cli_json_key(out, "ms_per_tick");
        cli_append(out, digits);
    }
    cli_append(out, "}\n");
    return status == TAC_OK ? tac_buffer_status(out, error) : status;
}
