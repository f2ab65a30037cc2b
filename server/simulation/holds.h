/* The pins that clients have put in media of others. They go when their client does. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/world.h>

/* Such a pin's key is its client's issuer, a slash and a digit. So it cannot be another's, and they are few.
 */
enum { TAC_HOLD_KEY_SIZE = sizeof "4294967295/0" };

typedef struct tac_hold {
    uint32_t issuer;
    tac_id medium;
    char key[TAC_HOLD_KEY_SIZE];
} tac_hold;

/* Starts zeroed. */
typedef TAC_LIST(tac_hold) tac_holds;

/* `key` may be NULL. */
bool tac_is_hold_key(const char *key, uint32_t issuer);

/* For a client's command that has been applied. For want of memory a pin may outlast its client. */
void tac_holds_note(tac_holds *holds, const tac_world *world, uint32_t issuer, const tac_command *command);

/* Takes one of a client's off the list. False if it has none left. */
bool tac_holds_take(tac_holds *holds, uint32_t issuer, tac_hold *hold);
