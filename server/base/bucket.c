#include "base/bucket.h"

#include "base/durations.h"

bool tac_bucket_take(tac_bucket *bucket, uint64_t count, uint64_t rate, uint64_t burst, uint64_t now)
{
    uint64_t elapsed = now - bucket->at;
    bucket->spent = elapsed > bucket->spent / rate ? 0 : bucket->spent - elapsed * rate;
    bucket->at = now;
    if (count > burst || bucket->spent > (burst - count) * TAC_SECOND)
        return false;
    bucket->spent += count * TAC_SECOND;
    return true;
}

void tac_bucket_charge(tac_bucket *bucket, uint64_t count)
{
    bucket->spent += count * TAC_SECOND;
}
