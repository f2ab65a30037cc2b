#include "scene/definitions.h"

#include <tactus/internal/codec.h>
#include <tactus/internal/suggest.h>

typedef struct rehearsal {
    const tac_scene *scene;
    tac_world *world; /* has the definitions so far, and no bodies */
    tac_error *error;
} rehearsal;

static const char *noun_of(tac_op definer)
{
    return tac_schema_variant(tac_command_schema(), definer)->name + strlen("define_");
}

static const char *name_defined_by(const tac_command *part)
{
    switch (part->op) {
    case TAC_DEFINE_GEOMETRY:
        return part->define_geometry.name;
    case TAC_DEFINE_MATERIAL:
        return part->define_material.name;
    case TAC_DEFINE_CHANNEL:
        return part->define_channel.name;
    case TAC_DEFINE_PROFILE:
        return part->define_profile.name;
    default:
        return NULL;
    }
}

static const tac_scene_command *find_definition(const tac_scene *scene, tac_op definer, const char *name)
{
    for (uint32_t i = 0; i < scene->command_count; i++) {
        uint32_t count = 0;
        const tac_command *parts = tac_command_parts(&scene->commands[i].command, &count);
        for (uint32_t j = 0; j < count; j++)
            if (parts[j].op == definer && strcmp(name_defined_by(&parts[j]), name) == 0)
                return &scene->commands[i];
    }
    return NULL;
}

/* `name` may be NULL. */
static tac_status check_name(const rehearsal *play, tac_op definer, const char *field, const char *name)
{
    if (!name)
        return TAC_OK;
    tac_suggestion suggestion = tac_suggest(name);
    const char *known = NULL;
    for (uint32_t i = 0; (known = tac_world_defined_name(play->world, definer, i)) != NULL; i++) {
        if (strcmp(known, name) == 0)
            return TAC_OK;
        tac_suggestion_offer(&suggestion, known);
    }
    const tac_scene_command *definition = find_definition(play->scene, definer, name);
    if (definition)
        return tac_fail(
            play->error, TAC_ERROR_INVALID, field,
            "%q is not defined at this point; commands[%u] defines it at tick %U, so run this after "
            "that, and before any removal",
            name, definition->index, definition->tick);
    if (suggestion.known[0] == '\0')
        return tac_fail(play->error, TAC_ERROR_INVALID, field,
                        "nothing defines a %s named %q; add a define_%s", noun_of(definer), name,
                        noun_of(definer));
    return tac_fail_unknown(play->error, field, noun_of(definer), &suggestion);
}

static bool check_names(const rehearsal *play, tac_op definer, const char *field, tac_names names)
{
    for (uint32_t i = 0; i < names.count; i++) {
        bool is_all = definer == TAC_DEFINE_CHANNEL && strcmp(names.items[i], "all") == 0;
        if (!is_all && check_name(play, definer, "", names.items[i]) != TAC_OK) {
            tac_error_within_item(play->error, field, i);
            return false;
        }
    }
    return true;
}

static bool check_filtering(const rehearsal *play, const tac_filtering *filtering)
{
    return check_name(play, TAC_DEFINE_PROFILE, "profile", filtering->profile) == TAC_OK &&
           check_name(play, TAC_DEFINE_CHANNEL, "channel", filtering->channel) == TAC_OK &&
           check_names(play, TAC_DEFINE_CHANNEL, "ignore", filtering->ignore) &&
           check_names(play, TAC_DEFINE_CHANNEL, "overlap", filtering->overlap) &&
           check_names(play, TAC_DEFINE_CHANNEL, "block", filtering->block);
}

static bool check_shape(const rehearsal *play, const tac_shape *shape)
{
    return check_name(play, TAC_DEFINE_GEOMETRY, "geometry", shape->geometry) == TAC_OK &&
           check_name(play, TAC_DEFINE_MATERIAL, "material", shape->material) == TAC_OK &&
           check_names(play, TAC_DEFINE_MATERIAL, "materials", shape->materials) &&
           check_filtering(play, &shape->filtering);
}

/* Replaces the world's refusal of an unknown name with one that says what may have been meant. */
static void explain(const rehearsal *play, const tac_command *part)
{
    if (part->op == TAC_REMOVE_GEOMETRY)
        check_name(play, TAC_DEFINE_GEOMETRY, "name", part->remove_geometry.name);
    if (part->op == TAC_DEFINE_PROFILE)
        check_filtering(play, &part->define_profile.filtering);
    for (uint32_t i = 0; part->op == TAC_SPAWN && i < part->spawn.shape_count; i++)
        if (!check_shape(play, &part->spawn.shapes[i])) {
            tac_error_within_item(play->error, "shapes", i);
            return;
        }
}

static bool names_anything(const tac_spawn *spawn)
{
    for (const tac_shape *shape = spawn->shapes; shape < spawn->shapes + spawn->shape_count; shape++) {
        const tac_filtering *filtering = &shape->filtering;
        if (shape->geometry || shape->material || shape->materials.count > 0 || filtering->profile ||
            filtering->channel ||
            filtering->ignore.count + filtering->overlap.count + filtering->block.count > 0)
            return true;
    }
    return false;
}

/* A body's size and mass are known only now that its names are. The rehearsal has no spaces to put it in. */
static tac_status try_spawn(const rehearsal *play, tac_command spawn)
{
    spawn.spawn.position = (tac_vec3){0, 0, 0};
    spawn.spawn.space = (tac_ref){TAC_NO_ID, NULL};
    tac_command despawn = tac_command_default(TAC_DESPAWN);
    tac_status status = tac_world_apply(play->world, &spawn, &despawn.body.id, play->error);
    return status == TAC_OK ? tac_world_apply(play->world, &despawn, NULL, play->error) : status;
}

static tac_status rehearse_part(const rehearsal *play, const tac_command *part)
{
    tac_status status = TAC_OK;
    if (part->op == TAC_SPAWN && names_anything(&part->spawn))
        status = try_spawn(play, *part);
    else if (name_defined_by(part) || part->op == TAC_REMOVE_GEOMETRY)
        status = tac_world_apply(play->world, part, NULL, play->error);
    if (status != TAC_ERROR_NOT_FOUND)
        return status;
    explain(play, part);
    return TAC_ERROR_INVALID;
}

static tac_status rehearse(const rehearsal *play, const tac_scene_command *timed)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(&timed->command, &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_status status = rehearse_part(play, &parts[i]);
        if (status == TAC_OK)
            continue;
        if (timed->command.op == TAC_BATCH)
            tac_error_within_item(play->error, "commands", i);
        tac_error_within_item(play->error, "commands", timed->index);
        return status;
    }
    return TAC_OK;
}

static tac_status rehearse_query(const rehearsal *play, const tac_scene_query *timed)
{
    const tac_query *query = &timed->query;
    bool known = check_filtering(play, &query->filtering);
    for (uint32_t i = 0; known && i < query->shape_count; i++) {
        known = check_shape(play, &query->shapes[i]);
        if (!known)
            tac_error_within_item(play->error, "shapes", i);
    }
    tac_answer answer = tac_answer_into(NULL, 0);
    if (known && tac_world_query(play->world, query, &answer, play->error) == TAC_OK)
        return TAC_OK;
    tac_error_within_item(play->error, "queries", timed->index);
    return TAC_ERROR_INVALID;
}

tac_status tac_check_scene_definitions(const tac_scene *scene, tac_error *error)
{
    rehearsal play = {.scene = scene, .error = error};
    tac_status status = tac_world_create(&scene->settings, NULL, &play.world, error);
    uint32_t command = 0;
    uint32_t query = 0;
    while (status == TAC_OK && (command < scene->command_count || query < scene->query_count)) {
        bool command_is_next =
            query == scene->query_count ||
            (command < scene->command_count && scene->commands[command].tick <= scene->queries[query].tick);
        status = command_is_next ? rehearse(&play, &scene->commands[command++])
                                 : rehearse_query(&play, &scene->queries[query++]);
    }
    tac_world_destroy(play.world);
    return status;
}
