#include "collision/triangles/floors.h"

bool tac_hangs_from_a_floor(const tac_floors *floors, const tac_vec3 corners[3], tac_vec3 normal)
{
    TAC_EACH_FLOOR (floor, floors)
        if (hangs_from(floors, floor, corners, normal))
            return true;
    return false;
}

/* Two faces at a ridge each hang from the other. The body lies against the one that it meets first, or else
 * the one that it is not running into. */
static bool overrules(const tac_floors *floors, const tac_floor *floor, const tac_floor *other,
                      tac_vec3 travel)
{
    if (!hangs_from(floors, floor, other->corners, other->normal))
        return false;
    if (!lies_behind(floors, other, floor->corners))
        return true;
    if (floor->share != other->share)
        return floor->share < other->share;
    return dot(subtract(floor->normal, other->normal), travel) > 0;
}

bool tac_forget_hanging_faces(tac_floors *floors, tac_vec3 travel)
{
    uint32_t found = floors->count;
    for (uint32_t i = found; i-- > 0;) {
        bool overruled = false;
        TAC_EACH_FLOOR (floor, floors)
            overruled |= overrules(floors, floor, &floors->items[i], travel);
        if (overruled)
            floors->items[i] = floors->items[--floors->count];
    }
    return floors->count < found;
}
