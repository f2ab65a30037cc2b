#pragma once

/* With ASan's checks in it, a kernel that is inlined by force takes clang most of a minute to compile. */
#if defined(__clang__)
#if __has_feature(address_sanitizer)
#define LANE_INLINE static inline
#endif
#endif

#ifndef LANE_INLINE
#define LANE_INLINE static inline __attribute__((always_inline))
#endif
