/* An event that a command causes waits as state until the next step reports it, so that a save between
 * the two loses nothing. */
#pragma once

#include "state/rows.h"

typedef struct tac_notice_state {
    uint64_t serial;
    uint64_t type;
    tac_id body, other, joint;
    tac_text name, other_name, joint_name;
} tac_notice_state;

extern const tac_kind tac_notice_kind;

/* Gives it its serial. Needs room for a row. */
void tac_post_notice(tac_world *world, tac_notice_state posted);

void tac_report_notices(tac_world *world);
