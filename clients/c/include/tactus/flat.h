/* The client for other languages, and all that the shared library exports. It has no structs, enums,
 * callbacks or memory to free: only a handle, numbers, UTF-8 text and MessagePack. docs/bindings.md is the
 * manual.
 *
 * One handle is used by one thread at a time. A call that fails returns a negative number, and tactus_error
 * says why. Bytes and text that a call returns last until the next call with that handle. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32) && defined(TACTUS_BUILDING)
#define TACTUS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TACTUS_API __attribute__((visibility("default")))
#else
#define TACTUS_API
#endif

/* It rises only if a call here changes its meaning. */
#define TACTUS_ABI 1
TACTUS_API int32_t tactus_abi(void);

typedef struct tactus tactus;

/* NULL only if memory ran out. */
TACTUS_API tactus *tactus_create(void);

/* Leaves the room. It takes NULL. */
TACTUS_API void tactus_destroy(tactus *handle);

TACTUS_API const char *tactus_error(const tactus *handle);

/* Starts to join, and leaves any earlier room. `options` is a map, or empty. It waits only to look up a name.
 */
TACTUS_API int32_t tactus_open(tactus *handle, const char *url, const void *options, int32_t size);

/* Waits up to `timeout` ms for a notice, which is a map. Returns its size, or 0 if there is none. */
TACTUS_API int32_t tactus_poll(tactus *handle, int32_t timeout, const uint8_t **notice);

/* Says that it is leaving. Poll on until the notice "closed" to get the last receipt. */
TACTUS_API int32_t tactus_leave(tactus *handle);

/* The server's newest receipt, for `tactus verify --receipt`; empty until one has come. */
TACTUS_API const char *tactus_receipt(const tactus *handle);

/* ---- Sending. The first four return the number that the answer or the results will carry. ---- */

/* `command` is a map, as in a scene. It may ask for a `tick`, and expire after another; 0 does neither. */
TACTUS_API int64_t tactus_send(tactus *handle, const void *command, int32_t size, uint64_t tick,
                               uint64_t expires);

/* `query` is a map, as in a scene. `tick` is a recent one, or 0 for the next. */
TACTUS_API int64_t tactus_query(tactus *handle, const void *query, int32_t size, uint64_t tick);

/* A game message for an issuer, for the backends (0) or for everyone (-1). */
TACTUS_API int64_t tactus_say(tactus *handle, int32_t to, const void *bytes, int32_t size);

/* For a backend: gives a player, or every player (0), this access to a body: "none", "input" or "commands".
 */
TACTUS_API int64_t tactus_lend(tactus *handle, uint64_t body, int32_t to, const char *access);

/* Up to eight axes from -1 to 1, which the body holds until they are set again. */
TACTUS_API int32_t tactus_set_input(tactus *handle, uint64_t body, const float *axes, int32_t axis_count,
                                    uint32_t buttons);

/* Says which part of the world snapshots show. `message` is the map "interest" of docs/snapshots.md. */
TACTUS_API int32_t tactus_set_interest(tactus *handle, const void *message, int32_t size);

/* The id that the next spawn will get; 0 before the join. */
TACTUS_API uint64_t tactus_next_id(const tactus *handle);

/* ---- Drawing ---- */

/* Once before each picture, after polling and sending: it predicts or interpolates. Returns how many bodies
 * there are. */
TACTUS_API int32_t tactus_frame(tactus *handle);

/* Fills in up to `capacity` bodies of that frame, by rising id, and returns how many. A pose is seven floats:
 * a position, and a rotation as x, y, z, w. `ids` may be NULL. */
TACTUS_API int32_t tactus_read_poses(tactus *handle, uint64_t *ids, float *poses, int32_t capacity);

/* Each fills in up to `capacity` of a medium's items, and returns how many. A point is three floats, of which
 * the first is NaN if it has gone. A face is as many indices as the medium has `corners`. */
TACTUS_API int32_t tactus_read_points(tactus *handle, uint64_t medium, float *points, int32_t capacity);
TACTUS_API int32_t tactus_read_faces(tactus *handle, uint64_t medium, uint32_t *indices, int32_t capacity);
TACTUS_API int32_t tactus_read_cells(tactus *handle, uint64_t medium, float *values, int32_t capacity);

/* The tick to ask a query of, so that it meets what the frame shows. */
TACTUS_API uint64_t tactus_shown_tick(const tactus *handle);

/* 0 if no body has that name. */
TACTUS_API uint64_t tactus_find_body(const tactus *handle, const char *name);

/* ---- Reading. Each gives one MessagePack value and returns its size. ---- */

/* A map with its name, type, velocities and shapes. */
TACTUS_API int32_t tactus_read_body(tactus *handle, uint64_t body, const uint8_t **bytes);

/* What set_data keeps on a body, or on the world (0), under that key; nil if nothing. */
TACTUS_API int32_t tactus_read_data(tactus *handle, uint64_t owner, const char *key, const uint8_t **bytes);

/* A list with a map for each medium, by rising id. */
TACTUS_API int32_t tactus_read_media(tactus *handle, const uint8_t **bytes);

/* A map with the round trip, the input delay and counts. */
TACTUS_API int32_t tactus_read_stats(tactus *handle, const uint8_t **bytes);

#ifdef __cplusplus
}
#endif
