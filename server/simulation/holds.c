#include "simulation/holds.h"

#include <inttypes.h>
#include <stdio.h>

#include <tactus/internal/codec.h>

bool tac_is_hold_key(const char *key, uint32_t issuer)
{
    char start[TAC_HOLD_KEY_SIZE];
    size_t length = (size_t)snprintf(start, sizeof start, "%" PRIu32 "/", issuer);
    return key && strncmp(key, start, length) == 0 && key[length] >= '0' && key[length] <= '9' &&
           key[length + 1] == '\0';
}

/* Those in media that have gone are forgotten on the way. */
static void forget(tac_holds *holds, const tac_world *world, const tac_hold *hold)
{
    size_t kept = 0;
    for (const tac_hold *other = holds->items; other && other < holds->items + holds->count; other++)
        if ((other->medium != hold->medium || strcmp(other->key, hold->key) != 0) &&
            tac_world_resolve(world, TAC_OBJECT_MEDIUM, (tac_ref){.id = other->medium}) != TAC_NO_ID)
            holds->items[kept++] = *other;
    holds->count = kept;
}

void tac_holds_note(tac_holds *holds, const tac_world *world, uint32_t issuer, const tac_command *command)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(command, &count);
    for (const tac_command *part = parts; part < parts + count; part++) {
        bool pins = part->op == TAC_PIN;
        if ((!pins && part->op != TAC_UNPIN) ||
            !tac_is_hold_key(pins ? part->pin.key : part->unpin.key, issuer))
            continue;
        tac_hold hold = {
            issuer,
            tac_world_resolve(world, TAC_OBJECT_MEDIUM, pins ? part->pin.medium : part->unpin.medium),
            {0}};
        (void)snprintf(hold.key, sizeof hold.key, "%s", pins ? part->pin.key : part->unpin.key);
        forget(holds, world, &hold);
        if (pins && tac_id_issuer(hold.medium) != issuer)
            (void)TAC_LIST_ADD(*holds, hold);
    }
}

bool tac_holds_take(tac_holds *holds, uint32_t issuer, tac_hold *hold)
{
    for (size_t i = 0; i < holds->count; i++) {
        if (holds->items[i].issuer == issuer) {
            *hold = holds->items[i];
            holds->items[i] = holds->items[--holds->count];
            return true;
        }
    }
    return false;
}
