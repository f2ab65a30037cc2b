/* The loop's own parts, where they lean on how libuv behaves. */
#include "server/process.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <unistd.h>

#include "loop/address.h"
#include "loop/listener.h"
#include "loop/workers.h"

static void count(void *counter)
{
    ++*(int *)counter;
}

/* Closing libwebsockets runs the loop once more. */
static void the_loop_may_run_after_its_workers_have_ended(void **state)
{
    (void)state;
    uv_loop_t loop;
    tac_workers workers = {0};
    int calls = 0;
    assert_int_equal(uv_loop_init(&loop), 0);
    assert_int_equal(tac_workers_start(&workers, &loop), 0);
    tac_job job = {.work = count, .finish = count, .context = &calls};
    tac_workers_run(&workers, &job);
    tac_workers_end(&workers);
    uv_run(&loop, UV_RUN_NOWAIT);
    assert_int_equal(calls, 1);
    assert_int_equal(uv_loop_close(&loop), 0);
}

typedef struct errand {
    tac_job job;
    tac_workers *workers;
    int worked, finished, *unfinished;
} errand;

enum { ERRANDS = 8, ROUNDS = 200 };

static void work_on(void *context)
{
    ((errand *)context)->worked++;
}

static void run_again(void *context)
{
    errand *self = context;
    assert_int_equal(++self->finished, self->worked);
    --*self->unfinished;
    if (self->finished < ROUNDS)
        tac_workers_run(self->workers, &self->job);
}

/* Only the first job of a batch rings. Were a ring lost, the loop would wait here for good. */
static void jobs_that_end_together_are_each_finished_once(void **state)
{
    (void)state;
    uv_loop_t loop;
    tac_workers workers = {0};
    errand errands[ERRANDS];
    int unfinished = ERRANDS * ROUNDS;
    assert_int_equal(uv_loop_init(&loop), 0);
    assert_int_equal(tac_workers_start(&workers, &loop), 0);
    for (errand *each = errands; each < errands + ERRANDS; each++) {
        *each = (errand){.job = {.work = work_on, .finish = run_again, .context = each},
                         .workers = &workers,
                         .unfinished = &unfinished};
        tac_workers_run(&workers, &each->job);
    }
    while (unfinished > 0)
        uv_run(&loop, UV_RUN_ONCE);
    tac_workers_end(&workers);
    uv_run(&loop, UV_RUN_NOWAIT);
    assert_int_equal(uv_loop_close(&loop), 0);
    for (int i = 0; i < ERRANDS; i++)
        assert_int_equal(errands[i].worked, ROUNDS);
}

typedef struct door {
    tac_listener listener;
    int knocks, accepted;
} door;

static void accept_but_the_first_time(void *owner)
{
    door *self = owner;
    if (self->knocks++ == 0)
        return;
    uv_tcp_t *socket = malloc(sizeof *socket);
    char address[TAC_ADDRESS_SIZE];
    self->accepted += tac_listener_accept(&self->listener, socket, address);
    tac_discard_socket(socket);
}

static void a_listener_that_once_lacked_memory_goes_on(void **state)
{
    (void)state;
    uv_loop_t loop;
    tac_context context = {0};
    door self = {
        .listener = {
            .context = &context, .scheme = "tcp", .on_waiting = accept_but_the_first_time, .owner = &self}};
    struct sockaddr_storage address;
    assert_int_equal(uv_loop_init(&loop), 0);
    assert_ok(tac_address_parse(NULL, 0, &address, NULL), NULL);
    assert_ok(tac_listener_start(&self.listener, &loop, &address, NULL), NULL);
    const served place = {.port = ntohs(((struct sockaddr_in *)&address)->sin_port)};
    int first = connect_raw(&place), second = connect_raw(&place);
    uv_run(&loop, UV_RUN_ONCE);
    assert_true(self.knocks == 1 && self.accepted == 0);
    tac_listener_retry(&self.listener);
    assert_int_equal(self.accepted, 1);
    while (self.accepted < 2)
        uv_run(&loop, UV_RUN_ONCE);
    tac_listener_retry(&self.listener);
    assert_int_equal(self.knocks, 3);
    close(first);
    close(second);
    tac_listener_stop(&self.listener);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loop_may_run_after_its_workers_have_ended),
        cmocka_unit_test(jobs_that_end_together_are_each_finished_once),
        cmocka_unit_test(a_listener_that_once_lacked_memory_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
