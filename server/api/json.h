/* JSON in and out of the API. Any thread may call these. Those that make JSON give NULL if memory ran out. */
#pragma once

#include <jansson.h>

#include "base/packet.h"

#define TAC_JSON_TYPE "application/json"

/* Takes `json` over, which may be NULL, and appends it as one line. */
void tac_json_append(tac_buffer *out, json_t *json);

json_t *tac_json_of_error(const tac_error *error);

/* The message in a packet of the plain spelling, which may be NULL. Bytes become base64. */
json_t *tac_json_of_packet(const tac_packet *packet);

/* Each leaves the result alone if the map lacks the key, or has null there. */
tac_status tac_read_whole(const tac_node *map, const char *key, uint64_t most, uint64_t *result,
                          tac_error *error);
tac_status tac_read_boolean(const tac_node *map, const char *key, bool *result, tac_error *error);

/* Refuses all but a map whose keys are among the names that follow. */
#define TAC_CHECK_KEYS(map, error, ...)                          \
    tac_node_check_keys(map, (const char *const[]){__VA_ARGS__}, \
                        sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *), error)

/* Documents that differ only in spacing, the order of keys or the spelling of numbers get the same one. */
enum { TAC_DIGEST_SIZE = 32 };
void tac_digest_of(const tac_node *document, uint8_t digest[TAC_DIGEST_SIZE]);
