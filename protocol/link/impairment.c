#include <tactus/internal/impairment.h>

#include <stdlib.h>

#include <tactus/internal/sized.h>

enum { SECOND = 1000000, LEAST_HOLD_BACK = 20000 };

typedef struct parcel {
    struct parcel *earlier, *later;
    uint64_t arrival, label;
    size_t size;
    uint8_t bytes[];
} parcel;

struct tac_impairment {
    tac_impairment_config config;
    uint64_t random;
    bool in_burst;
    uint64_t last_arrival; /* of those that keep their order */
    uint64_t busy_until;   /* the bottleneck, in nanoseconds */
    parcel *first, *last, *taken;
};

/* Steele, Lea and Flood's SplitMix64. */
static uint64_t below(tac_impairment *impairment, uint64_t bound)
{
    uint64_t bits = impairment->random += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (bits ^ bits >> 31) % bound;
}

static bool happens(tac_impairment *impairment, uint64_t chance)
{
    return below(impairment, TAC_CERTAIN) < chance;
}

tac_impairment *tac_impairment_create(const tac_impairment_config *config, uint64_t seed)
{
    tac_impairment *impairment = calloc(1, sizeof *impairment);
    if (!impairment)
        return NULL;
    impairment->random = seed;
    tac_impairment_change(impairment, config);
    return impairment;
}

void tac_impairment_destroy(tac_impairment *impairment)
{
    if (!impairment)
        return;
    for (parcel *at = impairment->first, *later; at; at = later) {
        later = at->later;
        free(at);
    }
    free(impairment->taken);
    free(impairment);
}

void tac_impairment_change(tac_impairment *impairment, const tac_impairment_config *config)
{
    impairment->config = tac_impairment_config_default();
    tac_copy_sized(&impairment->config, config);
    impairment->in_burst = false;
}

/* Gilbert's two states: bursts begin just often enough to lose the stated share. */
static bool is_lost(tac_impairment *impairment)
{
    uint64_t loss = impairment->config.loss, burst = impairment->config.burst;
    if (burst <= 1 || loss >= TAC_CERTAIN)
        return happens(impairment, loss);
    if (impairment->in_burst)
        impairment->in_burst = below(impairment, burst) != 0;
    else
        impairment->in_burst = below(impairment, burst * (TAC_CERTAIN - loss)) < loss;
    return impairment->in_burst;
}

/* Moves `time` on to when the last byte is through. False if the queue is full. */
static bool pass_bottleneck(tac_impairment *impairment, size_t size, uint64_t *time)
{
    const tac_impairment_config *config = &impairment->config;
    if (config->rate == 0)
        return true;
    uint64_t start = impairment->busy_until > *time * 1000 ? impairment->busy_until : *time * 1000;
    if (!config->stream && start / 1000 - *time > config->queue * SECOND / config->rate)
        return false;
    impairment->busy_until = start + (uint64_t)size * 1000 * SECOND / config->rate;
    *time = impairment->busy_until / 1000;
    return true;
}

static bool add(tac_impairment *impairment, const void *bytes, size_t size, uint64_t label, uint64_t arrival)
{
    parcel *added = malloc(sizeof *added + size);
    if (!added)
        return false;
    parcel *earlier = impairment->last;
    while (earlier && earlier->arrival > arrival)
        earlier = earlier->earlier;
    parcel **forward = earlier ? &earlier->later : &impairment->first;
    *added = (parcel){earlier, *forward, arrival, label, size};
    if (size > 0)
        memcpy(added->bytes, bytes, size);
    *(added->later ? &added->later->earlier : &impairment->last) = added;
    *forward = added;
    return true;
}

static uint64_t hold_back(tac_impairment *impairment)
{
    return 1 + below(impairment, LEAST_HOLD_BACK + impairment->config.delay / 4 + impairment->config.jitter);
}

bool tac_impairment_put(tac_impairment *impairment, const void *bytes, size_t size, uint64_t label,
                        uint64_t now)
{
    const tac_impairment_config *config = &impairment->config;
    uint64_t arrival = now;
    bool lost = is_lost(impairment);
    if ((lost && !config->stream) || !pass_bottleneck(impairment, size, &arrival))
        return true;
    arrival += config->delay * (lost ? 3 : 1) + below(impairment, config->jitter + 1);
    if (arrival < impairment->last_arrival)
        arrival = impairment->last_arrival;
    impairment->last_arrival = arrival;
    if (config->stream)
        return add(impairment, bytes, size, label, arrival);

    if (happens(impairment, config->reordering))
        arrival += hold_back(impairment);
    return add(impairment, bytes, size, label, arrival) &&
           (!happens(impairment, config->duplicates) ||
            add(impairment, bytes, size, label, arrival + hold_back(impairment)));
}

const uint8_t *tac_impairment_take(tac_impairment *impairment, uint64_t now, size_t *size, uint64_t *label)
{
    parcel *first = impairment->first;
    if (!first || first->arrival > now)
        return NULL;
    impairment->first = first->later;
    *(first->later ? &first->later->earlier : &impairment->last) = NULL;
    free(impairment->taken);
    impairment->taken = first;
    *size = first->size;
    if (label)
        *label = first->label;
    return first->bytes;
}

uint64_t tac_impairment_due(const tac_impairment *impairment)
{
    return impairment->first ? impairment->first->arrival : UINT64_MAX;
}
