/* Numbers, ids and versions: what every other header builds on.
 *
 * A program built on these headers runs with the libraries of any later 1.x: see docs/compatibility.md. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__cplusplus)
#define TAC_LINKAGE extern "C"
#else
#define TAC_LINKAGE
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define TAC_API TAC_LINKAGE __attribute__((visibility("default")))
#else
#define TAC_API TAC_LINKAGE
#endif

/* The release of these headers, and that of the library which is running. */
#define TAC_VERSION "1.0.0"
TAC_API const char *tac_version(void);

/* Two builds give the same bits if and only if they have the same physics revision. */
TAC_API uint32_t tac_physics_revision(void);

/* An item of an array that the library hands out, such as the shapes of a command. Such items start with
 * their size, which a later release may raise, so `items[index]` would then miss. */
static inline const void *tac_item_at(const void *items, size_t index)
{
    return (const char *)items + index * *(const uint32_t *)items;
}

/* The one public number: Q32.32, in SI units. tactus/convert.h turns it to and from floats. */
typedef int64_t tac_fixed;

#define TAC_ONE (INT64_C(1) << 32)

/* A whole number, and the nearest number to a fraction whose numerator is 0 to 2^30. */
#define TAC_WHOLE(value) (TAC_ONE * (value))
#define TAC_FRACTION(numerator, denominator) ((TAC_WHOLE(numerator) + (denominator) / 2) / (denominator))

/* Marks an optional number as left out. A vector or rotation is left out when its x is. */
#define TAC_ABSENT INT64_MIN

/* A boolean that may be left out. */
typedef enum tac_switch { TAC_UNCHANGED = 0, TAC_OFF = 1, TAC_ON = 2 } tac_switch;

/* Y is up and axes are right-handed. */
typedef struct tac_vec3 {
    tac_fixed x, y, z;
} tac_vec3;

typedef struct tac_quat {
    tac_fixed x, y, z, w;
} tac_quat;

/* An object's issuer and that issuer's counter, which starts at 1. Ids stay below 2^53, so JavaScript
 * holds them exactly. Issuer 0 is the world's own: a scene, or a game that embeds the engine. */
typedef uint64_t tac_id;

#define TAC_NO_ID UINT64_C(0)
#define TAC_MAX_ISSUER ((UINT32_C(1) << 21) - 1)
#define TAC_MAX_ID ((UINT64_C(1) << 53) - 1)

static inline tac_id tac_make_id(uint32_t issuer, uint32_t counter)
{
    return (tac_id)issuer << 32 | counter;
}

static inline uint32_t tac_id_issuer(tac_id id)
{
    return (uint32_t)(id >> 32);
}

static inline uint32_t tac_id_counter(tac_id id)
{
    return (uint32_t)id;
}

typedef struct tac_world tac_world;

/* What has an id and may have a name. Each kind has its own names. */
typedef enum tac_object_kind {
    TAC_OBJECT_BODY = 0,
    TAC_OBJECT_JOINT = 1,
    TAC_OBJECT_MEDIUM = 2
} tac_object_kind;

/* A body, a joint or a medium, by name if `name` is not NULL and otherwise by id. */
typedef struct tac_ref {
    tac_id id;
    const char *name;
} tac_ref;

enum { TAC_FIXED_TEXT_SIZE = 24 };

/* Writes a short decimal, such as "-9.81", that rounds back to `value`, and returns its length. Up to ±2^20
 * it does so even when read through a double. */
TAC_API size_t tac_format_fixed(tac_fixed value, char text[TAC_FIXED_TEXT_SIZE]);
