/* The real `tactus serve` as a child process, on a free loopback port. */
#pragma once

#include <sys/types.h>

#include "server/replays.h"
#include "server/talk.h"

#include <tactus/client.h>

/* Only a broken test waits this long, in ms. */
enum { PATIENCE = 60000, MOST_CLIENTS = 8 };

typedef struct served {
    pid_t child;
    char url[64];
    uint16_t port;
    bool keeps_port;        /* it is started on `port` */
    bool has_no_streams;    /* it is started with descriptors 0 to 2 closed */
    char folder[PATH_SIZE]; /* the working directory, which also gets the replay */
    tac_client *clients[MOST_CLIENTS];
    size_t client_count;
    tac_arena arena;
} served;

int make_served(void **state);
int free_served(void **state);
#define SERVER_TEST(test) cmocka_unit_test_setup_teardown(test, make_served, free_served)

/* The first returns once it listens, and the second at once, with its standard output. The arguments are
 * split at spaces. */
void serve(served *s, const char *arguments);
int launch(served *s, const char *arguments);

/* Waits for it to exit, and returns its log. */
const char *await_exit(served *s, int status);

/* A text with the address between two others. */
const char *with_url(served *s, const char *before, const char *after);

/* It is closed with the rest. */
tac_client *connect_client(served *s, tac_mode mode);
uint64_t send_json(served *s, tac_client *client, const char *json);

/* Skips other notices, but fails on a close that was not asked for. */
tac_notice await_notice(tac_client *client, tac_notice_type type);

/* A blocking socket with no protocol on it. */
int connect_raw(const served *s);
void write_raw(int socket, const void *bytes, size_t size);
void write_json_frame(int socket, const char *json);
tac_message await_message(int socket, transcript *heard, tac_message_type type);
