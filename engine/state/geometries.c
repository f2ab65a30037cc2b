#include "state/geometries.h"

#include "state/checksum.h"

static uint32_t place_of_hash(const tac_world *world, uint64_t hash)
{
    uint32_t low = 0;
    TAC_LOWER_BOUND(low, world->geometries.count, world->geometries.items[middle].state.hash < hash);
    return low;
}

static uint32_t place_of_name(const tac_world *world, const char *name)
{
    uint32_t low = 0;
    TAC_LOWER_BOUND(low, world->geometry_names.count,
                    strcmp(world->geometry_names.items[middle].name, name) < 0);
    return low;
}

const tac_geometry *tac_find_geometry(const tac_world *world, uint64_t hash)
{
    uint32_t place = place_of_hash(world, hash);
    bool found = place < world->geometries.count && world->geometries.items[place].state.hash == hash;
    return found ? world->geometries.items[place].geometry : NULL;
}

const tac_geometry *tac_find_named_geometry(const tac_world *world, const char *name)
{
    uint32_t place = place_of_name(world, name);
    if (place == world->geometry_names.count || strcmp(world->geometry_names.items[place].name, name) != 0)
        return NULL;
    return tac_find_geometry(world, world->geometry_names.items[place].geometry);
}

bool tac_admit_geometry(tac_world *world, const tac_geometry *geometry)
{
    if (!TAC_RESERVE(&world->host, world->geometries, world->geometries.count + 1)) {
        tac_release_geometry(geometry);
        return false;
    }
    const tac_held_geometry held = {{geometry->hash}, geometry, 0};
    uint32_t place = place_of_hash(world, geometry->hash);
    TAC_INSERT(world->geometries, place, held);
    world->hash_sum += tac_hash_object(world, TAC_KIND_GEOMETRY, &held.state);
    return true;
}

bool tac_has_unused_geometry(const tac_world *world)
{
    for (uint32_t i = 0; i < world->geometries.count; i++)
        if (world->geometries.items[i].users == 0)
            return true;
    return false;
}

void tac_use_geometry(tac_world *world, const tac_geometry *geometry)
{
    if (geometry)
        world->geometries.items[place_of_hash(world, geometry->hash)].users++;
}

void tac_drop_geometry(tac_world *world, const tac_geometry *geometry)
{
    if (!geometry)
        return;
    uint32_t place = place_of_hash(world, geometry->hash);
    if (--world->geometries.items[place].users > 0)
        return;
    world->hash_sum -= tac_hash_object(world, TAC_KIND_GEOMETRY, &world->geometries.items[place].state);
    TAC_ERASE(world->geometries, place, 1);
    tac_release_geometry(geometry);
}

void tac_name_geometry(tac_world *world, const char *name, const tac_geometry *geometry)
{
    tac_geometry_name_state named = {.geometry = geometry->hash};
    set_name(named.name, name);
    uint32_t place = place_of_name(world, name);
    TAC_INSERT(world->geometry_names, place, named);
    world->hash_sum += tac_hash_object(world, TAC_KIND_GEOMETRY_NAME, &named);
    tac_use_geometry(world, geometry);
}

void tac_unname_geometry(tac_world *world, const char *name)
{
    uint32_t place = place_of_name(world, name);
    const tac_geometry_name_state *named = &world->geometry_names.items[place];
    tac_drop_geometry(world, tac_find_geometry(world, named->geometry));
    world->hash_sum -= tac_hash_object(world, TAC_KIND_GEOMETRY_NAME, named);
    TAC_ERASE(world->geometry_names, place, 1);
}

void tac_retain_geometries(const tac_world *world)
{
    for (uint32_t i = 0; i < world->geometries.count; i++)
        tac_retain_geometry(world->geometries.items[i].geometry);
}

void tac_release_geometries(const tac_world *world)
{
    for (uint32_t i = 0; i < world->geometries.count; i++)
        tac_release_geometry(world->geometries.items[i].geometry);
}
