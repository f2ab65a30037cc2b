#include "scene/names.h"

#include <stdlib.h>

#include <tactus/codec.h>
#include <tactus/suggest.h>

/* A name, and the body that took it last. */
typedef struct known_name {
    const char *text;
    const tac_scene_command *first_spawn;
    uint32_t body; /* its id; 0 until it has been spawned */
} known_name;

typedef struct body {
    uint32_t spawned_by; /* an index in the file */
    bool gone;
} body;

typedef struct tracker {
    known_name *names; /* sorted by text, each once */
    size_t name_count;
    body *bodies; /* by id; one more at the end stands for every spawn that will be refused */
    uint32_t last_id, spawn_total;
    tac_error *error;
} tracker;

static int compare_texts(const void *a, const void *b)
{
    return strcmp(((const known_name *)a)->text, ((const known_name *)b)->text);
}

static int compare_texts_then_spawns(const void *a, const void *b)
{
    const tac_scene_command *first = ((const known_name *)a)->first_spawn;
    const tac_scene_command *second = ((const known_name *)b)->first_spawn;
    int order = compare_texts(a, b);
    return order != 0 ? order : (first > second) - (first < second);
}

static void collect_names(tracker *track, const tac_scene *scene)
{
    size_t found = 0;
    for (uint32_t i = 0; i < scene->command_count; i++) {
        uint32_t count = 0;
        const tac_command *parts = tac_command_parts(&scene->commands[i].command, &count);
        for (uint32_t j = 0; j < count; j++)
            if (parts[j].op == TAC_SPAWN && parts[j].spawn.name)
                track->names[found++] = (known_name){parts[j].spawn.name, &scene->commands[i], 0};
    }
    qsort(track->names, found, sizeof *track->names, compare_texts_then_spawns);
    for (size_t i = 0; i < found; i++)
        if (track->name_count == 0 || compare_texts(&track->names[track->name_count - 1], &track->names[i]))
            track->names[track->name_count++] = track->names[i];
}

static known_name *find_name(const tracker *track, const char *text)
{
    const known_name key = {.text = text};
    return bsearch(&key, track->names, track->name_count, sizeof key, compare_texts);
}

static tac_status refuse_unknown_name(const tracker *track, const char *field, const char *text)
{
    tac_suggestion suggestion = tac_suggest(text);
    for (size_t i = 0; i < track->name_count; i++)
        tac_suggestion_offer(&suggestion, track->names[i].text);
    if (suggestion.nearest)
        return tac_fail(track->error, TAC_ERROR_INVALID, field,
                        "nothing spawns a body named %q (did you mean %q?)", text, suggestion.nearest);
    return tac_fail(track->error, TAC_ERROR_INVALID, field, "nothing spawns a body named %q", text);
}

static tac_status resolve(const tracker *track, tac_ref ref, uint32_t *id)
{
    if (!ref.name) {
        if (ref.id > track->last_id)
            return tac_fail(
                track->error, TAC_ERROR_INVALID, "body",
                "no body has the id %U: ids count from 1 in the order made, and %u are made by then", ref.id,
                track->last_id);
        *id = (uint32_t)ref.id;
        return TAC_OK;
    }
    const known_name *name = find_name(track, ref.name);
    if (!name)
        return refuse_unknown_name(track, "body", ref.name);
    if (name->body == 0)
        return tac_fail(track->error, TAC_ERROR_INVALID, "body",
                        "%q is used before it is spawned, by commands[%u] at tick %U; run this after that",
                        ref.name, name->first_spawn->index, name->first_spawn->tick);
    *id = name->body;
    return TAC_OK;
}

static tac_status follow_spawn(tracker *track, const tac_scene_command *timed, const tac_spawn *spawn)
{
    if (spawn->id != TAC_NO_ID)
        return tac_fail(track->error, TAC_ERROR_INVALID, "id",
                        "a scene's ids count its bodies in the order made; leave it out and use a name");
    known_name *name = spawn->name ? find_name(track, spawn->name) : NULL;
    if (name && name->body != 0 && !track->bodies[name->body].gone)
        return tac_fail(
            track->error, TAC_ERROR_INVALID, "name",
            "%q is already the name of the body of commands[%u]; rename one, or despawn that first",
            spawn->name, track->bodies[name->body].spawned_by);
    track->bodies[++track->last_id] = (body){.spawned_by = timed->index};
    if (name)
        name->body = track->last_id;
    return TAC_OK;
}

/* Sets `doomed` if the command will be refused because its body has gone. */
static tac_status follow_part(tracker *track, const tac_scene_command *timed, const tac_command *part,
                              bool *doomed)
{
    if (part->op == TAC_SPAWN)
        return follow_spawn(track, timed, &part->spawn);
    if (!part->body.name && part->body.id == TAC_NO_ID)
        return TAC_OK;
    uint32_t id = 0;
    tac_status status = resolve(track, part->body, &id);
    if (status != TAC_OK)
        return status;
    if (track->bodies[id].gone)
        *doomed = true;
    else if (part->op == TAC_DESPAWN)
        track->bodies[id].gone = true;
    return TAC_OK;
}

/* A batch is refused whole, so its bodies take no ids, and their names count as gone. */
static void forget_spawns(tracker *track, const tac_scene_command *timed)
{
    uint32_t never_made = track->spawn_total + 1;
    track->bodies[never_made] = (body){.gone = true};
    track->last_id -= tac_command_spawn_count(&timed->command);
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(&timed->command, &count);
    for (uint32_t i = 0; i < count; i++)
        if (parts[i].op == TAC_SPAWN && parts[i].spawn.name)
            find_name(track, parts[i].spawn.name)->body = never_made;
}

static tac_status follow(tracker *track, const tac_scene_command *timed)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(&timed->command, &count);
    bool doomed = false;
    for (uint32_t i = 0; i < count; i++) {
        tac_status status = follow_part(track, timed, &parts[i], &doomed);
        if (status == TAC_OK)
            continue;
        if (timed->command.op == TAC_BATCH)
            tac_error_within_item(track->error, "commands", i);
        tac_error_within_item(track->error, "commands", timed->index);
        return status;
    }
    if (doomed)
        forget_spawns(track, timed);
    return TAC_OK;
}

/* The body need not live at the query's tick. */
static tac_status check_ignored_body(const tracker *track, const tac_scene_query *timed)
{
    const char *name = timed->query.ignore_body.name;
    if (!name || find_name(track, name))
        return TAC_OK;
    refuse_unknown_name(track, "ignore_body", name);
    tac_error_within_item(track->error, "queries", timed->index);
    return TAC_ERROR_INVALID;
}

static tac_status follow_all(tracker *track, const tac_scene *scene)
{
    collect_names(track, scene);
    tac_status status = TAC_OK;
    for (uint32_t i = 0; i < scene->command_count && status == TAC_OK; i++)
        status = follow(track, &scene->commands[i]);
    for (uint32_t i = 0; i < scene->query_count && status == TAC_OK; i++)
        status = check_ignored_body(track, &scene->queries[i]);
    return status;
}

tac_status tac_check_scene_names(const tac_scene *scene, tac_error *error)
{
    tracker track = {.error = error};
    for (uint32_t i = 0; i < scene->command_count; i++)
        track.spawn_total += tac_command_spawn_count(&scene->commands[i].command);
    track.names = calloc((size_t)track.spawn_total + 1, sizeof *track.names);
    track.bodies = calloc((size_t)track.spawn_total + 2, sizeof *track.bodies);
    tac_status status = track.names && track.bodies ? follow_all(&track, scene) : tac_out_of_memory(error);
    free(track.names);
    free(track.bodies);
    return status;
}
