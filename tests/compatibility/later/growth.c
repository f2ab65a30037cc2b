/* Linked beside some of the engine's sources, which see headers in which three structs have grown. */
#include <stdlib.h>

#include <tactus/internal/world.h>

_Static_assert(offsetof(tac_hit, added_later) > 0 && offsetof(tac_body_info, added_later) > 0,
               "they have grown");

/* Or else the linker has taken the library's own objects, and the tests would show nothing. */
__attribute__((constructor)) static void check_growth(void)
{
    if (tac_wheel_schema()->size <= offsetof(tac_wheel, added_later))
        abort();
}
