#include "engine/math/exact_products.h"

TEST(products_made_in_this_target_s_way_are_exact)
{
    assert_products_are_exact();
}
