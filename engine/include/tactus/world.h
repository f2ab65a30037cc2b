/* A world: a pure function of its saved state and the commands applied since.
 *
 * Worlds share nothing that changes, so each may live on its own thread. One world takes either one writer or
 * any number of readers (the calls on a const world) at a time. Text that a call hands out stays valid until
 * the world next changes. */
#pragma once

#include <string.h>

#include <tactus/command.h>
#include <tactus/event.h>
#include <tactus/host.h>

/* Makes an empty world at tick 0. `settings` and `host` may be NULL for the defaults. */
TAC_API tac_status tac_world_create(const tac_settings *settings, const tac_host *host, tac_world **world,
                                    tac_error *error);
TAC_API void tac_world_destroy(tac_world *world);

/* Applies a command whole, or refuses it and changes nothing. Every status but TAC_ERROR_MEMORY is the
 * same on every machine. `spawned`, if not NULL, gets the id of the first object made, or TAC_NO_ID.
 */
TAC_API tac_status tac_world_apply(tac_world *world, const tac_command *command, tac_id *spawned,
                                   tac_error *error);

/* Builds a hull, mesh or height field ahead of its command, on any thread, so that no world has to. Does
 * nothing for other shapes. `limits` and `host` may be NULL for the defaults.
 *
 * The shape's arrays then point into `built`, and its own can be freed. It serves any number of commands
 * and worlds until tac_shape_release. The host's allocator must last while any of those worlds does. */
TAC_API tac_status tac_shape_build(tac_shape *shape, const tac_settings *limits, const tac_host *host,
                                   tac_error *error);
TAC_API void tac_shape_release(tac_shape *shape);

/* Advances one tick. Past `max_contacts` (TAC_ERROR_LIMIT) or out of memory it changes nothing; the
 * caller may despawn bodies and step again. */
TAC_API tac_status tac_world_step(tac_world *world, tac_error *error);

/* How many steps the world has taken. */
TAC_API uint64_t tac_world_tick(const tac_world *world);

/* Covers all state. It is kept up to date, so reading it costs nothing. */
TAC_API uint64_t tac_world_checksum(const tac_world *world);

/* The same number, worked out afresh from every object. A difference means corrupted memory. */
TAC_API uint64_t tac_world_recompute_checksum(const tac_world *world);

/* Start `settings` from its default. */
TAC_API void tac_world_settings(const tac_world *world, tac_settings *settings);

/* "avx512", "avx2", "neon", "simd128" or "portable": the solver kernel that this world runs. */
TAC_API const char *tac_world_kernel_name(const tac_world *world);

/* ---- Reading ---- */

typedef struct tac_body_info {
    uint32_t size;
    tac_body_type type;
    tac_id id;
    const char *name;  /* NULL if it has none */
    tac_vec3 position; /* of its origin */
    tac_quat rotation;
    tac_vec3 velocity; /* of its centre of mass */
    tac_vec3 angular_velocity;
    tac_vec3 centre_of_mass; /* in the world */
    tac_fixed mass;          /* 0 unless dynamic */
    uint32_t shape_count;
    bool asleep;       /* it does not move: true of static and still kinematic bodies too */
    uint32_t revision; /* changes when its shapes or its type do */
    tac_id space;      /* the host of the one that it is in; all of the above is still in the world */
} tac_body_info;

static inline tac_body_info tac_body_info_default(void)
{
    tac_body_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    return info;
}

/* Bodies are listed by rising id. The calls that return bool give false for no such item. */
TAC_API uint32_t tac_world_body_count(const tac_world *world);
TAC_API bool tac_world_body_at(const tac_world *world, uint32_t index, tac_body_info *info);
TAC_API bool tac_world_find_body(const tac_world *world, tac_ref body, tac_body_info *info);

/* The id of the living body, joint or medium that goes by this name or id, or TAC_NO_ID. */
TAC_API tac_id tac_world_resolve(const tac_world *world, tac_object_kind kind, tac_ref ref);

/* Start `shape` from the default of any type. Named geometry comes as the hull, mesh
 * or height field that it is, and belongs to the world: do not release it. `materials` and the responses
 * are left empty, and read with the next two calls. */
TAC_API bool tac_world_shape_at(const tac_world *world, tac_id body, uint32_t index, tac_shape *shape);

/* The name at a place in a shape's `materials`, or NULL. */
TAC_API const char *tac_world_shape_material(const tac_world *world, tac_id body, uint32_t index,
                                             uint32_t place);

/* TAC_IGNORE if there is no such shape or channel. */
TAC_API tac_response tac_world_shape_response(const tac_world *world, tac_id body, uint32_t index,
                                              const char *channel);

/* Equal for equal geometry, and different for different geometry in one world. 0 unless `built` is set. */
TAC_API uint64_t tac_shape_geometry_hash(const tac_shape *shape);

/* Lists the names that an op such as TAC_DEFINE_CHANNEL has defined, built-in ones first. NULL past the
 * last. */
TAC_API const char *tac_world_defined_name(const tac_world *world, tac_op definer, uint32_t index);

/* A value kept by set_data. Its owner is a body, or TAC_NO_ID for the world. */
typedef struct tac_datum {
    tac_id owner;
    const char *key;
    tac_value value;
} tac_datum;

/* Data is listed by owner and then by the bytes of its key. */
TAC_API uint32_t tac_world_datum_count(const tac_world *world);
TAC_API bool tac_world_datum_at(const tac_world *world, uint32_t index, tac_datum *datum);

/* TAC_VALUE_NONE if the owner has no such key. */
TAC_API tac_value tac_world_data(const tac_world *world, tac_id owner, const char *key);

/* ---- Saving, copying and comparing ---- */

/* Returns the size of the saved world, and writes it if it fits in `capacity`. Equal states give equal
 * bytes. Returns 0 if memory ran out. */
TAC_API size_t tac_world_save(const tac_world *world, void *bytes, size_t capacity);

/* Makes a world from saved bytes, which are validated whole and may come from anyone. A world saved
 * under another physics revision loads without its contacts, and so with another checksum. */
TAC_API tac_status tac_world_load(const void *bytes, size_t size, const tac_host *host, tac_world **world,
                                  tac_error *error);

/* Gives `to` the state of `from`, for rollback. `to` keeps its host and reuses its memory. Geometry and a few
 * bytes of bookkeeping are shared, not copied, so the allocator of `from` must last as long as `to`. Later
 * copies between the two, or their other copies, skip what has slept all along. */
TAC_API tac_status tac_world_copy(tac_world *to, const tac_world *from, tac_error *error);

/* TAC_OK if the states are equal. Otherwise TAC_ERROR_DESYNC, with the first object and field that
 * differ as the error's field and both values in its message. */
TAC_API tac_status tac_world_diff(const tac_world *a, const tac_world *b, tac_error *difference);
