/* The physics revision of this source. docs/compatibility.md says when to raise it.
 *
 * Only base/version.c and the tests read it. All else asks tac_physics_revision(), so that a test can raise
 * it by replacing one object. */
#pragma once

#define TAC_PHYSICS_REVISION 1
