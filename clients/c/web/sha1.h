/* SHA-1 (FIPS 180-4), which the WebSocket handshake calls for and libsodium lacks. Nothing secret rests on
 * it. */
#pragma once

#include <tactus/base.h>

enum { TAC_SHA1_SIZE = 20 };

void tac_sha1(const void *bytes, size_t size, uint8_t digest[TAC_SHA1_SIZE]);
