/* Follows a scene's commands in order, to see that each name and id means something by then. */
#include "scene/names.h"

#include <stdlib.h>

#include <tactus/internal/codec.h>
#include <tactus/internal/suggest.h>

/* A name, and the object that took it last. */
typedef struct known_name {
    tac_object_kind kind;
    const char *text;
    const tac_scene_command *first_maker;
    bool has_parts;  /* it is an assembly's */
    uint32_t object; /* its id; 0 until it has been made */
} known_name;

typedef struct object {
    uint32_t made_by; /* an index in the file */
    bool gone;
    bool fragile; /* it may have gone in a way that only running the scene can tell */
} object;

typedef struct tracker {
    known_name *names; /* sorted by kind and text, each once */
    size_t name_count;
    object *objects; /* by id; one more at the end stands for all that refused commands would have made */
    uint32_t last_id, id_total;
    tac_error *error;
} tracker;

static const char *const nouns[] = {
    [TAC_OBJECT_BODY] = "body", [TAC_OBJECT_JOINT] = "joint", [TAC_OBJECT_MEDIUM] = "medium"};
static const char *const verbs[] = {
    [TAC_OBJECT_BODY] = "spawns", [TAC_OBJECT_JOINT] = "adds", [TAC_OBJECT_MEDIUM] = "spawns"};

static const tac_variant *op_of(const tac_command *part)
{
    return tac_record_variant(tac_command_schema(), part);
}

static int compare_names(const void *first, const void *second)
{
    const known_name *a = first;
    const known_name *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->text, b->text);
}

static int compare_names_then_makers(const void *a, const void *b)
{
    const tac_scene_command *first = ((const known_name *)a)->first_maker;
    const tac_scene_command *second = ((const known_name *)b)->first_maker;
    int order = compare_names(a, b);
    return order != 0 ? order : (first > second) - (first < second);
}

/* Its text is NULL if the command names nothing that it makes. */
static known_name name_given_by(const tac_command *part)
{
    const tac_variant *op = op_of(part);
    known_name name = {.kind = op->makes == TAC_MAKES_JOINT    ? TAC_OBJECT_JOINT
                               : op->makes == TAC_MAKES_MEDIUM ? TAC_OBJECT_MEDIUM
                                                               : TAC_OBJECT_BODY,
                       .has_parts = op->makes == TAC_MAKES_ASSEMBLY};
    for (uint32_t i = 0; op->makes != TAC_MAKES_NOTHING && i < op->field_count; i++)
        if (strcmp(op->fields[i].name, "name") == 0)
            name.text = *(const char *const *)((const char *)part + op->fields[i].offset);
    return name;
}

static void collect_names(tracker *track, const tac_scene *scene)
{
    size_t found = 0;
    for (uint32_t i = 0; i < scene->command_count; i++) {
        uint32_t count = 0;
        const tac_command *parts = tac_command_parts(&scene->commands[i].command, &count);
        for (uint32_t j = 0; j < count; j++) {
            known_name name = name_given_by(&parts[j]);
            name.first_maker = &scene->commands[i];
            if (name.text)
                track->names[found++] = name;
        }
    }
    qsort(track->names, found, sizeof *track->names, compare_names_then_makers);
    for (size_t i = 0; i < found; i++)
        if (track->name_count == 0 || compare_names(&track->names[track->name_count - 1], &track->names[i]))
            track->names[track->name_count++] = track->names[i];
}

static known_name *find_name(const tracker *track, tac_object_kind kind, const char *text)
{
    const known_name key = {.kind = kind, .text = text};
    return text ? bsearch(&key, track->names, track->name_count, sizeof key, compare_names) : NULL;
}

/* Which parts an assembly has is left to the world. */
static bool names_a_part(const tracker *track, const char *text)
{
    char whole[TAC_LARGEST_RECORD] = "";
    for (size_t i = 0; text[i] && i + 1 < sizeof whole; i++) {
        const known_name *name = text[i] == '/' ? find_name(track, TAC_OBJECT_BODY, whole) : NULL;
        if (name && name->has_parts)
            return true;
        whole[i] = text[i];
    }
    return false;
}

static tac_status refuse_unknown_name(const tracker *track, tac_object_kind kind, const char *field,
                                      const char *text)
{
    tac_suggestion suggestion = tac_suggest(text);
    for (size_t i = 0; i < track->name_count; i++)
        if (track->names[i].kind == kind)
            tac_suggestion_offer(&suggestion, track->names[i].text);
    if (suggestion.nearest)
        return tac_fail(track->error, TAC_ERROR_INVALID, field, "nothing %s a %s named %q (did you mean %q?)",
                        verbs[kind], nouns[kind], text, suggestion.nearest);
    return tac_fail(track->error, TAC_ERROR_INVALID, field, "nothing %s a %s named %q", verbs[kind],
                    nouns[kind], text);
}

/* `id` stays 0 for what is not followed. */
static tac_status resolve(const tracker *track, const tac_field *field, tac_ref ref, uint32_t *id)
{
    if (!ref.name) {
        if (ref.id > track->last_id && tac_id_issuer(ref.id) != TAC_MAX_ISSUER)
            return tac_fail(
                track->error, TAC_ERROR_INVALID, field->name,
                "no %s has the id %U: ids count from 1 in the order made, and %u are made by then",
                nouns[field->refers], ref.id, track->last_id);
        *id = ref.id > track->last_id ? 0 : (uint32_t)ref.id;
        return TAC_OK;
    }
    const known_name *name = find_name(track, field->refers, ref.name);
    if (!name)
        return names_a_part(track, ref.name)
                   ? TAC_OK
                   : refuse_unknown_name(track, field->refers, field->name, ref.name);
    if (name->object == 0)
        return tac_fail(track->error, TAC_ERROR_INVALID, field->name,
                        "%q is used before it is %s, by commands[%u] at tick %U; run this after that",
                        ref.name, field->refers == TAC_OBJECT_JOINT ? "added" : "spawned",
                        name->first_maker->index, name->first_maker->tick);
    *id = name->object;
    return TAC_OK;
}

static tac_status follow_making(tracker *track, const tac_scene_command *timed, const tac_command *part)
{
    if (tac_command_id(part) != TAC_NO_ID)
        return tac_fail(track->error, TAC_ERROR_INVALID, "id",
                        "a scene's ids count its objects in the order made; leave it out and use a name");
    known_name given = name_given_by(part);
    known_name *name = find_name(track, given.kind, given.text);
    const object *holder = name && name->object != 0 ? &track->objects[name->object] : NULL;
    if (holder && !holder->gone && !(holder->fragile && timed->tick > 0))
        return tac_fail(track->error, TAC_ERROR_INVALID, "name",
                        "%q is already the name of the %s of commands[%u]; rename one, or %s that first",
                        given.text, nouns[given.kind], holder->made_by,
                        given.kind == TAC_OBJECT_JOINT ? "remove" : "despawn");
    if (name)
        name->object = track->last_id + 1;
    for (uint32_t left = tac_command_id_count(part); left > 0; left--)
        track->objects[++track->last_id] =
            (object){.made_by = timed->index, .fragile = given.kind == TAC_OBJECT_JOINT};
    return TAC_OK;
}

static void note_effect(object *target, const tac_command *part)
{
    tac_op op = part->op;
    target->gone = op == TAC_DESPAWN || op == TAC_DESPAWN_RAGDOLL || op == TAC_FRACTURE ||
                   op == TAC_REMOVE_JOINT || op == TAC_DESPAWN_MEDIUM;
    target->fragile |= op == TAC_SET_BREAKABLE;
}

/* Sets `doomed` if the command will be refused because something that it names has gone. */
static tac_status follow_part(tracker *track, const tac_scene_command *timed, const tac_command *part,
                              bool *doomed)
{
    const tac_variant *op = op_of(part);
    for (const tac_field *field = op->fields; field < op->fields + op->field_count; field++) {
        if (field->type != TAC_FIELD_REF || tac_field_is_default(field, part))
            continue;
        uint32_t id = 0;
        tac_status status =
            resolve(track, field, *(const tac_ref *)((const char *)part + field->offset), &id);
        if (status != TAC_OK)
            return status;
        *doomed |= track->objects[id].gone;
        if (id != 0 && !track->objects[id].gone)
            note_effect(&track->objects[id], part);
    }
    return op->makes == TAC_MAKES_NOTHING ? TAC_OK : follow_making(track, timed, part);
}

/* A command is refused whole, so what it would make takes no ids, and their names count as gone. */
static void forget_products(tracker *track, const tac_scene_command *timed)
{
    uint32_t never_made = track->id_total + 1;
    track->objects[never_made] = (object){.gone = true};
    track->last_id -= tac_command_spawn_count(&timed->command);
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(&timed->command, &count);
    for (uint32_t i = 0; i < count; i++) {
        known_name given = name_given_by(&parts[i]);
        if (given.text)
            find_name(track, given.kind, given.text)->object = never_made;
    }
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
        forget_products(track, timed);
    return TAC_OK;
}

/* The body need not live at the query's tick. */
static tac_status check_ignored_body(const tracker *track, const tac_scene_query *timed)
{
    const char *name = timed->query.ignore_body.name;
    if (!name || find_name(track, TAC_OBJECT_BODY, name) || names_a_part(track, name))
        return TAC_OK;
    refuse_unknown_name(track, TAC_OBJECT_BODY, "ignore_body", name);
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
        track.id_total += tac_command_spawn_count(&scene->commands[i].command);
    track.names = calloc((size_t)track.id_total + 1, sizeof *track.names);
    track.objects = calloc((size_t)track.id_total + 2, sizeof *track.objects);
    tac_status status = track.names && track.objects ? follow_all(&track, scene) : tac_out_of_memory(error);
    free(track.names);
    free(track.objects);
    return status;
}
