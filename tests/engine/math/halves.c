/* The products that WebAssembly makes. */
#define TAC_PRODUCTS_IN_HALVES
#include "engine/math/exact_products.h"

TEST(products_made_from_halves_are_exact)
{
    assert_products_are_exact();
}
