#pragma once

#include <tactus/base.h>

/* A token bucket. Zeroed, it is full. */
typedef struct tac_bucket {
    uint64_t spent; /* in billionths of a token */
    uint64_t at;
} tac_bucket;

/* Takes `count` tokens if they are all there. `rate` is a second's worth; it and `burst` are at most a
 * million. */
bool tac_bucket_take(tac_bucket *bucket, uint64_t count, uint64_t rate, uint64_t burst, uint64_t now);

/* Takes tokens for what is already done, even into debt. */
void tac_bucket_charge(tac_bucket *bucket, uint64_t count);
