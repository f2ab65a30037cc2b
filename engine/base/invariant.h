#pragma once

/* States what an earlier check has ensured, for the reader and the analyser. UBSan stops where it is false.
 */
#define INVARIANT(condition) ((condition) ? (void)0 : __builtin_unreachable())
