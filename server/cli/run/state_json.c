/* Written by hand into a buffer: a trace prints millions of numbers, each with its exact digits. */
#include "run/state_json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "terminal/json_text.h"

static void append_numbers(tac_buffer *out, const tac_fixed *numbers, size_t count)
{
    char *start = (char *)tac_buffer_reserve(out, count * (TAC_FIXED_TEXT_SIZE + 2) + 1);
    if (!start)
        return;
    char *at = start;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            *at++ = ',';
        *at++ = i > 0 ? ' ' : '[';
        at += tac_format_fixed(numbers[i], at);
    }
    *at++ = ']';
    out->size += (size_t)(at - start);
}

static void append_vector(tac_buffer *out, tac_vec3 vector)
{
    append_numbers(out, (const tac_fixed[]){vector.x, vector.y, vector.z}, 3);
}

static void append_body(tac_buffer *out, const tac_body_info *body)
{
    cli_append(out, "{\"id\": ");
    cli_append_whole(out, body->id);
    cli_append(out, ", \"name\": ");
    if (body->name)
        cli_append_json_string(out, body->name);
    else
        cli_append(out, "null");
    cli_append(out, ", \"position\": ");
    append_vector(out, body->position);
    cli_append(out, ", \"rotation\": ");
    const tac_quat *turn = &body->rotation;
    append_numbers(out, (const tac_fixed[]){turn->x, turn->y, turn->z, turn->w}, 4);
    cli_append(out, ", \"velocity\": ");
    append_vector(out, body->velocity);
    cli_append(out, ", \"angular_velocity\": ");
    append_vector(out, body->angular_velocity);
    cli_append(out, body->asleep ? ", \"asleep\": true}" : ", \"asleep\": false}");
}

static void append_bodies(tac_buffer *out, const tac_world *world)
{
    const char *separator = "";
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++) {
        if (body.type == TAC_STATIC)
            continue;
        cli_append(out, separator);
        append_body(out, &body);
        separator = ", ";
    }
}

/* Appends a further key, with a body's name or else its id. */
static void append_party(tac_buffer *out, const char *key, tac_id id, const char *name)
{
    if (id == TAC_NO_ID)
        return;
    cli_append(out, key);
    if (name)
        cli_append_json_string(out, name);
    else
        cli_append_whole(out, id);
}

static void append_number(tac_buffer *out, tac_fixed number)
{
    char text[TAC_FIXED_TEXT_SIZE];
    tac_buffer_append(out, text, tac_format_fixed(number, text));
}

static void append_joints(tac_buffer *out, const tac_world *world)
{
    tac_joint_info joint = tac_joint_info_default();
    for (uint32_t i = 0; tac_world_joint_at(world, i, &joint); i++) {
        cli_append(out, i > 0 ? ", {\"id\": " : ", \"joints\": [{\"id\": ");
        cli_append_whole(out, joint.id);
        if (joint.name)
            append_party(out, ", \"name\": ", joint.id, joint.name);
        cli_append(out, ", \"position\": ");
        append_number(out, joint.position);
        cli_append(out, ", \"force\": ");
        append_vector(out, joint.force);
        cli_append(out, ", \"torque\": ");
        append_vector(out, joint.torque);
        cli_append(out, i + 1 < tac_world_joint_count(world) ? "}" : "}]");
    }
}

static void append_medium(tac_buffer *out, const tac_medium_info *medium)
{
    cli_append(out, "{\"id\": ");
    cli_append_whole(out, medium->id);
    if (medium->name)
        append_party(out, ", \"name\": ", medium->id, medium->name);
    cli_append(out, ", \"type\": ");
    cli_append_json_string(out, tac_medium_type_name(medium->type));
    cli_append(out, ", \"low\": ");
    append_vector(out, medium->low);
    cli_append(out, ", \"high\": ");
    append_vector(out, medium->high);
    cli_append(out, ", \"points\": ");
    cli_append_whole(out, medium->point_count);
    cli_append(out, ", \"faces\": ");
    cli_append_whole(out, medium->face_count);
    cli_append(out, ", \"cells\": ");
    cli_append_whole(out, (uint64_t)medium->cells[0] * medium->cells[1] * medium->cells[2]);
    cli_append(out, "}");
}

static void append_media(tac_buffer *out, const tac_world *world)
{
    tac_medium_info medium = tac_medium_info_default();
    for (uint32_t i = 0; tac_world_medium_at(world, i, &medium); i++) {
        cli_append(out, i > 0 ? ", " : ", \"media\": [");
        append_medium(out, &medium);
        cli_append(out, i + 1 < tac_world_medium_count(world) ? "" : "]");
    }
}

static void append_contact(tac_buffer *out, const tac_event *event)
{
    cli_append(out, ", \"shape\": ");
    cli_append_whole(out, event->shape);
    cli_append(out, ", \"other_shape\": ");
    cli_append_whole(out, event->other_shape);
    cli_append(out, ", \"point\": ");
    append_vector(out, event->point);
    cli_append(out, ", \"normal\": ");
    append_vector(out, event->normal);
    cli_append(out, ", \"impulse\": ");
    append_number(out, event->impulse);
    if (event->type == TAC_EVENT_CONTACT_HIT) {
        cli_append(out, ", \"speed\": ");
        append_number(out, event->speed);
    }
}

static void append_events(tac_buffer *out, const tac_world *world)
{
    tac_event event = {.size = sizeof event};
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++) {
        cli_append(out, i > 0 ? ", {\"type\": " : "{\"type\": ");
        cli_append_json_string(out, tac_event_type_name(event.type));
        append_party(out, ", \"joint\": ", event.joint, event.joint_name);
        append_party(out, ", \"trigger\": ", event.trigger, event.trigger_name);
        append_party(out, ", \"body\": ", event.body, event.name);
        append_party(out, ", \"other\": ", event.other, event.other_name);
        if (tac_is_contact_event(event.type))
            append_contact(out, &event);
        cli_append(out, "}");
    }
}

/* Without the braces. */
static void append_hit(tac_buffer *out, const tac_hit *hit)
{
    append_party(out, "\"body\": ", hit->body, hit->name);
    cli_append(out, ", \"shape\": ");
    cli_append_whole(out, hit->shape);
    cli_append(out, ", \"distance\": ");
    append_number(out, hit->distance);
    cli_append(out, ", \"point\": ");
    append_vector(out, hit->point);
    cli_append(out, ", \"normal\": ");
    append_vector(out, hit->normal);
    if (hit->inside) {
        cli_append(out, ", \"depth\": ");
        append_number(out, hit->depth);
    }
    if (hit->triangle != TAC_NO_TRIANGLE) {
        cli_append(out, ", \"triangle\": ");
        cli_append_whole(out, hit->triangle);
    }
    if (hit->material) {
        cli_append(out, ", \"material\": ");
        cli_append_json_string(out, hit->material);
    }
}

static void append_answer(tac_buffer *out, tac_find find, const tac_answer *answer)
{
    cli_append(out, answer->found > 0 ? "{\"hit\": true" : "{\"hit\": false");
    if (find == TAC_FIND_ALL) {
        cli_append(out, ", \"hits\": [");
        for (uint32_t i = 0; i < answer->count; i++) {
            cli_append(out, i > 0 ? ", {" : "{");
            append_hit(out, &answer->hits[i]);
            cli_append(out, "}");
        }
        cli_append(out, "]");
    } else if (answer->count > 0) {
        cli_append(out, ", ");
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
    for (uint32_t i = 0; i < count; i++) {
        cli_append(out, i > 0 ? ", " : "");
        tac_status status = ask_and_append(out, world, &due[i].query, error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "queries", due[i].index);
            return status;
        }
    }
    return TAC_OK;
}

tac_status cli_append_state(tac_buffer *out, const tac_scene *scene, const tac_world *world,
                            const double *ms_per_tick, tac_error *error)
{
    char text[96];
    snprintf(text, sizeof text, "{\"tick\": %" PRIu64 ", \"checksum\": \"%016" PRIx64 "\", \"bodies\": [",
             tac_world_tick(world), tac_world_checksum(world));
    cli_append(out, text);
    append_bodies(out, world);
    cli_append(out, "]");
    append_joints(out, world);
    append_media(out, world);
    cli_append(out, ", \"events\": [");
    append_events(out, world);
    cli_append(out, "], \"queries\": [");
    tac_status status = append_answers(out, scene, world, error);
    cli_append(out, "]");
    if (ms_per_tick) {
        snprintf(text, sizeof text, ", \"ms_per_tick\": %.6f", *ms_per_tick);
        cli_append(out, text);
    }
    cli_append(out, "}\n");
    return status == TAC_OK ? tac_buffer_status(out, error) : status;
}
