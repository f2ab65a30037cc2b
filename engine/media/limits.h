/* How much of media a world may hold. */
#pragma once

/* What the formats hold. No setting can raise them. */
enum { TAC_MAX_MEDIA = 1 << 16, TAC_MAX_MEDIUM_POINTS = 1 << 22, TAC_MAX_MEDIUM_CELLS = 1 << 24 };

/* The settings' defaults. */
enum { TAC_USUAL_MAX_MEDIA = 1024, TAC_USUAL_MAX_POINTS = 1 << 20, TAC_USUAL_MAX_CELLS = 1 << 22 };
