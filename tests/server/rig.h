/* The real hub and room with no sockets or threads, on a clock that moves only when a test says so. */
#pragma once

#include "server/replays.h"
#include "server/talk.h"

#include "hub/peer.h"

enum { MOST_CALLERS = 16 };

typedef struct caller {
    tac_peer *peer; /* NULL once it has hung up */
    transcript heard;
    bool stalled; /* it reads nothing */
    uint32_t issuer;
} caller;

/* Change the settings, then call start. */
typedef struct rig {
    tac_limits limits;
    tac_server_config config;
    tac_room_config room_config;

    tac_hub hub;
    tac_room *room;
    tac_scene scene;
    caller callers[MOST_CALLERS];
    size_t caller_count;
    tac_buffer log; /* ends in a NUL */
    char folder[PATH_SIZE];
    tac_arena arena;
} rig;

int make_rig(void **state);
int free_rig(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, make_rig, free_rig)

/* `scene` is JSON, or NULL for an empty world. */
void start(rig *r, const char *scene);
void start_recording(rig *r, const char *scene);
void start_durably(rig *r, const char *scene);
void stop(rig *r);

/* The first drops the hub as it stands and leaves an empty one. The second then adds the room again, with no
 * scene. */
void crash(rig *r);
void restart(rig *r);

/* Each runs one turn when it is next due, and lets the callers read. */
void run_ticks(rig *r, uint64_t count);

/* Answers the queries and encodes the states and media that wait. run_ticks does it only for those two. */
void answer_round(rig *r);

/* Lets time go by in small steps, with sweeps and no ticks. */
void pass_time(rig *r, uint64_t milliseconds);

caller *dial(rig *r);
void hang_up(caller *c);
void say_bytes(caller *c, const void *bytes, size_t size);
void say(caller *c, const char *format, ...) PRINTS(2);

/* Sends a command with no sequence number. */
void command(caller *c, const char *format, ...) PRINTS(2);

/* `fields` is more JSON for the join, with a comma before it, or "". */
caller *ask_to_join(rig *r, const char *fields);
caller *join(rig *r, const char *fields);
caller *join_resumably(rig *r, const char *fields, const char **secret);
caller *resume(rig *r, const char *secret, const char *fields);

/* Each skips messages of other types. */
bool hears(caller *c, tac_message_type type, tac_message *message);
tac_message expect(caller *c, tac_message_type type);
size_t count_heard(caller *c, tac_message_type type);
tac_message expect_applied(caller *c);
tac_message expect_refusal(caller *c, tac_status status, const char *field);
tac_message expect_goodbye(caller *c, tac_reason reason, const char *mention);

const tac_world *world_of(const rig *r);
bool has_body(const rig *r, const char *name);
const char *log_of(const rig *r);
