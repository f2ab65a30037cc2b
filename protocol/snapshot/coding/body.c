#include "snapshot/coding/body.h"

#include <stdlib.h>

enum { NO_REFERENCE = TAC_MISS_CLASSES - 1, ROTATION = TAC_AXIS_COUNT, PRICE_OF_CHANGE = 3 /* bits */ };

/* Bodies mostly move about a level, and the height says most about the other two. */
static const int axes[TAC_AXIS_COUNT] = {1, 0, 2};

static uint8_t class_of(int64_t miss, uint32_t classes)
{
    uint32_t length = tac_bit_length((uint64_t)miss);
    return (uint8_t)(length < classes ? length : classes - 1);
}

/* About the bits that a miss takes. */
static uint32_t price_of(int64_t miss)
{
    return tac_bit_length((uint64_t)llabs(miss));
}

/* The writer's choice, which is no part of the format. Changing path has a price too. */
static tac_path choose_path(const tac_flight *flight, const tac_motion *motion)
{
    tac_path best = TAC_PATH_STAYS;
    uint32_t least = UINT32_MAX;
    for (tac_path path = TAC_PATH_STAYS; path < TAC_PATH_COUNT; path++) {
        uint32_t price = path != flight->from->path ? PRICE_OF_CHANGE : 0;
        for (int axis = 0; axis < TAC_AXIS_COUNT; axis++)
            price += 2 * price_of(motion->words[axis] - tac_guess_position(flight, path, axis));
        if (price < least) {
            least = price;
            best = path;
        }
    }
    return best;
}

static bool choose_turning(const tac_flight *flight, const tac_motion *motion, const int64_t turned[4])
{
    uint32_t turning = flight->from->turns ? 0 : PRICE_OF_CHANGE, staying = PRICE_OF_CHANGE - turning;
    for (int i = TAC_POSITION_WORDS; i < TAC_POSE_WORDS; i++) {
        turning += 2 * price_of(motion->words[i] - turned[i - TAC_POSITION_WORDS]);
        staying += 2 * price_of(motion->words[i] - flight->from->words[i]);
    }
    return turning < staying;
}

static void code_path(tac_body_coder *coder, const tac_flight *flight, tac_motion *motion)
{
    tac_model *model = &coder->snapshot->model;
    const tac_motion *from = flight->from;
    tac_path path = coder->range.out ? choose_path(flight, motion) : TAC_PATH_STAYS;
    motion->path = TAC_PATH_STAYS;
    if (tac_code_bit(&coder->range, &model->moves[from->path][from->misses[1] > 1], path != TAC_PATH_STAYS))
        motion->path =
            TAC_PATH_COASTS + tac_code_bit(&coder->range, &model->falls[from->path][from->misses[1] > 1],
                                           path == TAC_PATH_FALLS);
}

/* Adds the size of the miss to `run`. */
static bool code_word(tac_body_coder *coder, tac_scale *scale, int64_t guess, int64_t bound, int32_t *word,
                      int64_t *run)
{
    int64_t miss = tac_code_integer(&coder->range, scale, *word - guess);
    if (llabs(guess + miss) > bound)
        return false;
    *word = (int32_t)(guess + miss);
    *run += llabs(miss);
    return true;
}

static bool code_position(tac_body_coder *coder, const tac_flight *flight, tac_motion *motion, int64_t *run)
{
    for (int i = 0; i < TAC_AXIS_COUNT; i++) {
        int axis = axes[i];
        int64_t before = *run;
        tac_scale *scales = coder->snapshot->model.position[axis][flight->from->misses[axis]];
        if (!code_word(coder, &scales[class_of(*run, TAC_RUN_CLASSES)],
                       tac_guess_position(flight, motion->path, axis), INT32_MAX, &motion->words[axis], run))
            return false;
        motion->misses[axis] = class_of(*run - before, NO_REFERENCE);
    }
    return true;
}

/* The largest part follows from the other three, but for its rounding. */
static bool code_rotation(tac_body_coder *coder, const tac_flight *flight, const int64_t guess[4],
                          int64_t position_run, tac_motion *motion)
{
    tac_model *model = &coder->snapshot->model;
    int32_t *parts = motion->words + TAC_POSITION_WORDS;
    int largest = 0;
    for (int i = 1; i < 4; i++)
        largest = llabs(guess[i]) > llabs(guess[largest]) ? i : largest;
    int64_t run = 0;
    for (int place = 0; place < TAC_AXIS_COUNT; place++) {
        int i = place + (place >= largest);
        tac_scale *scales = model->rotation[place][flight->from->misses[ROTATION]];
        if (!code_word(coder, &scales[class_of(run + position_run / 2, TAC_RUN_CLASSES)], guess[i],
                       coder->one, &parts[i], &run))
            return false;
    }
    motion->misses[ROTATION] = class_of(run, NO_REFERENCE);
    int64_t missing =
        run == 0 && !motion->turns ? llabs(guess[largest]) : tac_missing_part(parts, largest, coder->one);
    return code_word(coder, &model->missing, guess[largest] < 0 ? -missing : missing, coder->one,
                     &parts[largest], &run);
}

static bool code_afresh(tac_body_coder *coder, tac_motion *motion)
{
    memset(coder->last.misses, NO_REFERENCE, sizeof coder->last.misses);
    tac_flight flight = {&coder->last, 1, coder->snapshot->gravity, coder->one};
    int64_t guess[4], run = 0;
    tac_guess_rotation(&flight, false, guess);
    bool sound =
        code_position(coder, &flight, motion, &run) && code_rotation(coder, &flight, guess, run, motion);
    memset(motion->misses, NO_REFERENCE - 1, sizeof motion->misses);
    return sound;
}

static bool code_flight(tac_body_coder *coder, const tac_motion *from, tac_motion *motion)
{
    /* A sleeper is taken to have slept until the base. */
    uint64_t ticks = motion->tick - (from->asleep ? coder->base : from->tick);
    tac_flight flight = {from, ticks < TAC_LONGEST_FLIGHT ? (int64_t)ticks : TAC_LONGEST_FLIGHT,
                         coder->snapshot->gravity, coder->one};
    int64_t guess[4], run = 0;
    code_path(coder, &flight, motion);
    if (!code_position(coder, &flight, motion, &run))
        return false;

    tac_guess_rotation(&flight, true, guess);
    motion->turns = tac_code_bit(&coder->range,
                                 &coder->snapshot->model.turns[from->turns][motion->path != TAC_PATH_STAYS],
                                 coder->range.out && choose_turning(&flight, motion, guess));
    if (!motion->turns)
        tac_guess_rotation(&flight, false, guess);
    if (!code_rotation(coder, &flight, guess, run, motion))
        return false;
    if (!motion->asleep)
        tac_learn_motion(&flight, motion);
    return true;
}

bool tac_code_body(tac_body_coder *coder, const tac_motion *from, tac_motion *motion)
{
    tac_motion coded = {.tick = coder->snapshot->tick};
    memcpy(coded.words, motion->words, sizeof coded.words);
    tac_odds *odds = &coder->snapshot->model.asleep[tac_activity(from ? from : &coder->last)];
    coded.asleep = tac_code_bit(&coder->range, odds, motion->asleep);
    bool sound = from ? code_flight(coder, from, &coded) : code_afresh(coder, &coded);
    *motion = coder->last = coded;
    return sound;
}
