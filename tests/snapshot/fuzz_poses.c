/* Any bytes are read as a run of coded snapshots, each on an earlier one. Whatever is accepted is within
 * range, and comes through the writer and the reader unchanged. The same goes for media. */
#include "fuzz/fuzz.h"
#include "snapshot/coding/poses.h"
#include "snapshot/fuzz_media.h"

enum { MOST_SNAPSHOTS = 16, MOST_BODIES = 64, HEAD = 3 };

/* Each body's anchor is some motion of the first snapshot. */
static const tac_motion *find_anchor(const void *context, tac_id body)
{
    const tac_coded *first = context;
    return first->bodies.count > 0 ? &first->bodies.items[body % first->bodies.count].motion : NULL;
}

static void require_round_trip(const tac_coded *read, const tac_coded *base, const tac_anchors *anchors,
                               tac_precision precision)
{
    tac_coded *written = tac_coded_create(read->tick, base), *again = tac_coded_create(read->tick, base);
    REQUIRE(written && again);
    memcpy(written->gravity, read->gravity, sizeof read->gravity);
    for (size_t i = 0; i < read->bodies.count; i++) {
        REQUIRE(i == 0 || read->bodies.items[i - 1].id < read->bodies.items[i].id);
        for (int word = TAC_POSITION_WORDS; word < TAC_POSE_WORDS; word++)
            REQUIRE(abs(read->bodies.items[i].motion.words[word]) <= 1 << precision.rotation_bits);
        REQUIRE(TAC_LIST_ADD(written->bodies, read->bodies.items[i]));
    }
    tac_buffer bytes = {0};
    tac_encode_poses(written, base, anchors, precision, &bytes);
    REQUIRE(tac_decode_poses(again, base, anchors, precision, (tac_bytes){bytes.bytes, bytes.size},
                             MOST_BODIES, NULL) == TAC_OK);
    REQUIRE(again->bodies.count == read->bodies.count);
    REQUIRE(memcmp(&again->model, &written->model, sizeof again->model) == 0);
    for (size_t i = 0; i < read->bodies.count; i++) {
        const tac_coded_body *got = &again->bodies.items[i], *given = &read->bodies.items[i];
        REQUIRE(got->id == given->id && got->motion.asleep == given->motion.asleep);
        REQUIRE(memcmp(got->motion.words, given->motion.words, sizeof got->motion.words) == 0);
    }
    tac_buffer_free(&bytes);
    tac_coded_destroy(written);
    tac_coded_destroy(again);
}

/* After a byte of precision, each snapshot is a byte for its base, its gap in ticks and its size, then that.
 */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return 0;
    fuzz_media(bytes, size);
    const tac_precision precision = {TAC_POSITION_BITS, TAC_MOST_ROTATION_BITS - bytes[0] % 12U};
    tac_coded *snapshots[MOST_SNAPSHOTS];
    size_t count = 0;
    uint64_t tick = 0;
    for (size_t at = 1; count < MOST_SNAPSHOTS && at + HEAD + (at + HEAD <= size ? bytes[at + 2] : 0) <= size;
         at += HEAD + (size_t)bytes[at + 2]) {
        const tac_coded *base = count > 0 ? snapshots[count - 1 - bytes[at] % count] : NULL;
        const tac_anchors anchors = {find_anchor, count > 0 ? snapshots[0] : NULL};
        tick += 1U + bytes[at + 1];
        tac_coded *snapshot = tac_coded_create(tick, base);
        REQUIRE(snapshot);
        tac_error error;
        tac_status status =
            tac_decode_poses(snapshot, base, &anchors, precision,
                             (tac_bytes){bytes + at + HEAD, bytes[at + 2]}, MOST_BODIES, &error);
        if (status == TAC_OK) {
            require_round_trip(snapshot, base, &anchors, precision);
            snapshots[count++] = snapshot;
        } else {
            require_clear_error(status, &error);
            tac_coded_destroy(snapshot);
        }
    }
    while (count > 0)
        tac_coded_destroy(snapshots[--count]);
    return 0;
}
