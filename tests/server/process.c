#include "server/process.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/program.h"

enum { MOST_WORDS = 32 };

extern char **environ;

int make_served(void **state)
{
    served *s = calloc(1, sizeof *s);
    *state = s;
    if (!s)
        return -1;
    unsetenv("TACTUS_KEY");
    unsetenv("TACTUS_BACKEND_KEY");
    make_folder(s->folder);
    return chdir(s->folder);
}

int free_served(void **state)
{
    served *s = *state;
    for (size_t i = 0; i < s->client_count; i++)
        tac_client_close(s->clients[i]);
    if (s->child > 0) {
        kill(s->child, SIGKILL);
        waitpid(s->child, NULL, 0);
    }
    int status = chdir("..");
    remove_folder(s->folder);
    tac_arena_free(&s->arena);
    free(s);
    return status;
}

static void read_address(served *s, int output)
{
    FILE *lines = fdopen(output, "r");
    char line[256];
    if (!fgets(line, sizeof line, lines))
        fail_msg("the server did not start: %s", read_file(&s->arena, "server.log", NULL));
    fclose(lines);
    assert_mentions(line, "tcp://127.0.0.1:");
    const char *url = strstr(line, "tcp://");
    snprintf(s->url, sizeof s->url, "%.*s", (int)strcspn(url, "\"\n"), url);
    s->port = (uint16_t)strtoul(strrchr(s->url, ':') + 1, NULL, 10);
}

int launch(served *s, const char *arguments)
{
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%u", s->keeps_port ? s->port : 0U);
    char *words[MOST_WORDS] = {TACTUS_PROGRAM, "serve", "--port", port};
    size_t count = 4;
    char *rest = tac_arena_text(&s->arena, arguments, strlen(arguments));
    for (char *word = strtok_r(rest, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        words[count++] = word;

    int output[2];
    assert_int_equal(pipe(output), 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "server.log", O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    for (int stream = 0; s->has_no_streams && stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addclose(&actions, stream);
    assert_int_equal(posix_spawn(&s->child, TACTUS_PROGRAM, &actions, NULL, words, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    close(output[1]);
    return output[0];
}

void serve(served *s, const char *arguments)
{
    read_address(s, launch(s, arguments));
}

const char *await_exit(served *s, int status)
{
    int result = 0;
    assert_int_equal(waitpid(s->child, &result, 0), s->child);
    s->child = 0;
    const char *log = read_file(&s->arena, "server.log", NULL);
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status)
        fail_msg("the server ended with wait status %d: %s", result, log);
    return log;
}

const char *with_url(served *s, const char *before, const char *after)
{
    char *text = tac_arena_take(&s->arena, PATH_SIZE, 1);
    snprintf(text, PATH_SIZE, "%s%s%s", before, s->url, after);
    return text;
}

tac_client *connect_client(served *s, tac_mode mode)
{
    tac_join join = tac_join_default();
    join.mode = mode;
    join.timeout = PATIENCE;
    join.resume = false;
    tac_error error;
    assert_true(s->client_count < MOST_CLIENTS);
    assert_ok(tac_client_connect(s->url, &join, &s->clients[s->client_count], &error), &error);
    return s->clients[s->client_count++];
}

uint64_t send_json(served *s, tac_client *client, const char *json)
{
    tac_command command = parse_command(&s->arena, json);
    uint64_t sequence = 0;
    tac_error error;
    assert_ok(tac_client_send(client, &command, NULL, &sequence, &error), &error);
    return sequence;
}

tac_notice await_notice(tac_client *client, tac_notice_type type)
{
    tac_notice notice = tac_notice_default();
    while (notice.type != type) {
        if (notice.type == TAC_NOTICE_CLOSED)
            fail_msg("the client was closed: %s", notice.error.message);
        assert_true(tac_client_poll(client, PATIENCE, &notice));
    }
    return notice;
}

int connect_raw(const served *s)
{
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    struct timeval patience = {.tv_sec = PATIENCE / 1000};
    assert_int_equal(setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(s->port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(connect(descriptor, (struct sockaddr *)&address, sizeof address), 0);
    return descriptor;
}

void write_raw(int socket, const void *bytes, size_t size)
{
    assert_int_equal(send(socket, bytes, size, MSG_NOSIGNAL), size);
}

void write_json_frame(int socket, const char *json)
{
    tac_buffer frame = {0};
    append_frame(&frame, json);
    write_raw(socket, frame.bytes, frame.size);
    tac_buffer_free(&frame);
}

tac_message await_message(int socket, transcript *heard, tac_message_type type)
{
    tac_message message;
    while (!find_message(heard, type, &message)) {
        uint8_t bytes[16384];
        ssize_t size = recv(socket, bytes, sizeof bytes, 0);
        assert_true(size > 0);
        tac_buffer_append(&heard->bytes, bytes, (size_t)size);
    }
    return message;
}
