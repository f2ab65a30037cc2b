#include <stddef.h>

#include "room/notes.h"

#define AT(member) offsetof(tac_grants, member)
#define POINT(at) (at) + offsetof(tac_vec3, x), (at) + offsetof(tac_vec3, y), (at) + offsetof(tac_vec3, z)
#define REGION(member) \
    POINT(AT(member) + offsetof(tac_grant_region, min)), POINT(AT(member) + offsetof(tac_grant_region, max))

/* Of every 64-bit field, in the order in which they are stored. A new one goes last. */
static const size_t offsets[] = {
    AT(denied_ops[0]), AT(denied_ops[1]), AT(denied_ops[2]),    AT(denied_ops[3]),
    AT(max_force),     AT(max_torque),    AT(max_impulse),      AT(max_speed),
    AT(max_mass),      AT(max_reach),     REGION(spawn_region), AT(command_rate),
    AT(command_burst), AT(max_bodies),    AT(view_radius),      REGION(view_region)};
enum { FIELDS = sizeof offsets / sizeof *offsets };

/* The size with the flags, and each region's `set`, take a word each. */
_Static_assert(sizeof(tac_grants) == (FIELDS + 3) * sizeof(int64_t), "every grant is stored");

void tac_grants_pack(const tac_grants *grants, tac_buffer *out)
{
    TAC_PACK_TUPLE(out, FIELDS, grants->flags, grants->spawn_region.set, grants->view_region.set);
    for (size_t i = 0; i < FIELDS; i++) {
        int64_t word;
        memcpy(&word, (const char *)grants + offsets[i], sizeof word);
        tac_pack_integer(out, word);
    }
}

tac_grants tac_grants_unpack(tac_tuple tuple)
{
    tac_grants grants = tac_grants_of((uint32_t)tac_tuple_take_whole(&tuple, UINT32_MAX));
    grants.spawn_region.set = tac_tuple_take_whole(&tuple, 1);
    grants.view_region.set = tac_tuple_take_whole(&tuple, 1);
    for (size_t i = 0; i < FIELDS; i++) {
        int64_t word = tac_tuple_take_integer(&tuple);
        memcpy((char *)&grants + offsets[i], &word, sizeof word);
    }
    return grants;
}
