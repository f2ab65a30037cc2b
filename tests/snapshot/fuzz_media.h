#pragma once

#include <stddef.h>
#include <stdint.h>

/* Reads any bytes as a stream of records of media, and again as a run of coded likenesses. */
void fuzz_media(const uint8_t *bytes, size_t size);
