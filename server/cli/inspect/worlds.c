/* What `tactus inspect` must simulate to give. */
#include "common/timeline.h"
#include "inspect/inspection.h"
#include "inspect/scene_export.h"

static bool can_simulate(const cli_inspection *look)
{
    return look->header.physics_revision == tac_physics_revision();
}

static bool reach(cli_inspection *look, const tac_replay_item *item, tac_world **world)
{
    tac_error error;
    tac_status status;
    if (item->kind == TAC_ITEM_KEYFRAME) {
        tac_world_destroy(*world);
        *world = NULL;
        status = tac_world_load(item->world, item->world_size, NULL, world, &error);
    } else {
        status = cli_simulate_tick(*world, item, &error);
    }
    if (status == TAC_OK && can_simulate(look) && tac_world_checksum(*world) != item->checksum)
        status = tac_fail(&error, TAC_ERROR_DESYNC, NULL, "diverges at tick %U; tactus verify says more",
                          item->tick);
    bool is_our_lack = status == TAC_ERROR_MEMORY || status == TAC_ERROR_VERSION;
    return status == TAC_OK ||
           cli_inspection_fail(look, &error, is_our_lack ? CLI_BAD_INPUT : CLI_CHECK_FAILED);
}

/* Moves on to the next tick that the filter wants, and gives it. `world` starts as NULL. Of another physics
 * revision there are only the keyframes. */
static bool next_world(cli_inspection *look, tac_world **world, uint64_t *tick)
{
    tac_replay_item item;
    while (cli_inspection_next(look, &item)) {
        bool loads = !*world || !can_simulate(look);
        /* A stop repeats the keyframe of its tick, if there was one. */
        bool is_repeat = *world && item.tick == *tick;
        if (is_repeat || item.tick < look->start_tick || loads != (item.kind == TAC_ITEM_KEYFRAME))
            continue;
        if (!reach(look, &item, world))
            return false;
        *tick = item.tick;
        if (item.tick >= look->filter.from)
            return true;
    }
    return false;
}

static void note_other_revision(cli_inspection *look)
{
    if (can_simulate(look) || look->status != CLI_SUCCESS)
        return;
    tac_error error;
    tac_fail(&error, TAC_ERROR_VERSION, NULL,
             "it was recorded under physics revision %u, so only the ticks of its keyframes can be given",
             look->header.physics_revision);
    cli_inspection_fail(look, &error, CLI_OTHER_REVISION);
}

static void print_vector(cli_table *table, tac_vec3 vector)
{
    cli_cell_fixed(table, vector.x);
    cli_cell_fixed(table, vector.y);
    cli_cell_fixed(table, vector.z);
}

static void print_body(cli_table *table, uint64_t tick, const tac_body_info *body)
{
    cli_cell_whole(table, tick);
    cli_cell_whole(table, body->id);
    cli_cell_text(table, body->name);
    cli_cell_boolean(table, body->asleep);
    print_vector(table, body->position);
    print_vector(table, (tac_vec3){body->rotation.x, body->rotation.y, body->rotation.z});
    cli_cell_fixed(table, body->rotation.w);
    print_vector(table, body->velocity);
    print_vector(table, body->angular_velocity);
}

void cli_list_bodies(cli_inspection *look, cli_format format)
{
    static const cli_column columns[] = {{"tick", 7}, {"id", 12}, {"name", 12}, {"asleep", 6}, {"x", 14},
                                         {"y", 14},   {"z", 14},  {"qx", 13},   {"qy", 13},    {"qz", 13},
                                         {"qw", 13},  {"vx", 14}, {"vy", 14},   {"vz", 14},    {"wx", 14},
                                         {"wy", 14},  {"wz", 0}};
    cli_table table = cli_table_start(format, columns, sizeof columns / sizeof *columns);
    tac_world *world = NULL;
    uint64_t tick = 0;
    while (next_world(look, &world, &tick)) {
        tac_body_info body = tac_body_info_default();
        for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++)
            if (body.type != TAC_STATIC && cli_inspection_wants(look, tac_id_issuer(body.id)))
                print_body(&table, tick, &body);
    }
    tac_world_destroy(world);
    cli_inspection_end_table(look, &table);
    note_other_revision(look);
}

static void print_scene(cli_inspection *look, const tac_world *world)
{
    tac_buffer scene = {0};
    tac_error losses, error;
    if (cli_append_scene(&scene, world, &losses, &error) == TAC_OK) {
        fwrite(scene.bytes, 1, scene.size, stdout);
        cli_warn(look->name, &losses);
    } else {
        cli_inspection_fail(look, &error, CLI_BAD_INPUT);
    }
    tac_buffer_free(&scene);
}

static void print_world(cli_inspection *look, const tac_world *world)
{
    tac_buffer saved = {0};
    tac_error error;
    tac_buffer_append_world(&saved, world);
    if (tac_buffer_status(&saved, &error) == TAC_OK)
        fwrite(saved.bytes, 1, saved.size, stdout);
    else
        cli_inspection_fail(look, &error, CLI_BAD_INPUT);
    tac_buffer_free(&saved);
}

static void export_tick(cli_inspection *look, void (*print)(cli_inspection *, const tac_world *))
{
    tac_world *world = NULL;
    uint64_t tick = 0;
    if (next_world(look, &world, &tick))
        print(look, world);
    else if (look->has_ticks && look->last_tick == look->filter.from)
        note_other_revision(look);
    tac_world_destroy(world);
}

void cli_export_scene(cli_inspection *look)
{
    export_tick(look, print_scene);
}

void cli_export_world(cli_inspection *look)
{
    export_tick(look, print_world);
}
