/* Every time in the server is in nanoseconds, on a clock that never goes back. */
#pragma once

#include <stdint.h>

#define TAC_MILLISECOND UINT64_C(1000000)
#define TAC_SECOND UINT64_C(1000000000)
#define TAC_NEVER UINT64_MAX
