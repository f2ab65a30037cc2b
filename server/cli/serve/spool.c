#include "serve/spool.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <uv.h>

#include <tactus/internal/buffer.h>

/* A pipe takes a write of up to 4 KiB whole, so another process's lines cannot split ours. */
enum { MOST_WAITING = 1 << 20, LARGEST_WRITE = 4096 };
#define PATIENCE UINT64_C(2000000000) /* ns */

static struct {
    bool is_running, is_ending;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t changed;
    tac_buffer waiting; /* with what is being written at its front */
} spool;

/* Whoever shares the descriptor may have made it non-blocking. */
static void write_all(const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t count = write(STDERR_FILENO, bytes, size);
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (count < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, -1);
        } else if (count == 0 || errno != EINTR) {
            return;
        }
    }
}

static size_t copy_first_lines(char lines[LARGEST_WRITE])
{
    size_t most = spool.waiting.size < LARGEST_WRITE ? spool.waiting.size : LARGEST_WRITE, size = most;
    memcpy(lines, spool.waiting.bytes, most);
    while (size > 0 && lines[size - 1] != '\n')
        size--;
    return size > 0 ? size : most;
}

static void drain(void *unused)
{
    (void)unused;
    uv_mutex_lock(&spool.lock);
    while (spool.waiting.size > 0 || !spool.is_ending) {
        if (spool.waiting.size == 0) {
            uv_cond_wait(&spool.changed, &spool.lock);
            continue;
        }
        char lines[LARGEST_WRITE];
        size_t size = copy_first_lines(lines);
        uv_mutex_unlock(&spool.lock);
        write_all(lines, size);
        uv_mutex_lock(&spool.lock);
        tac_buffer_consume(&spool.waiting, size);
        uv_cond_broadcast(&spool.changed);
    }
    uv_mutex_unlock(&spool.lock);
}

void cli_spool_start(void)
{
    spool.is_running = tac_buffer_reserve(&spool.waiting, MOST_WAITING) && uv_mutex_init(&spool.lock) == 0 &&
                       uv_cond_init(&spool.changed) == 0 && uv_thread_create(&spool.thread, drain, NULL) == 0;
}

void cli_spool_end(void)
{
    if (!spool.is_running)
        return;
    uv_mutex_lock(&spool.lock);
    spool.is_ending = true;
    uv_cond_broadcast(&spool.changed);
    while (spool.waiting.size > 0 && uv_cond_timedwait(&spool.changed, &spool.lock, PATIENCE) == 0)
        continue;
    spool.is_running = spool.waiting.size > 0;
    uv_mutex_unlock(&spool.lock);
    if (spool.is_running)
        return;
    uv_thread_join(&spool.thread);
    tac_buffer_free(&spool.waiting);
}

bool cli_spool_write(const void *line, size_t size)
{
    if (!spool.is_running) {
        fwrite(line, 1, size, stderr);
        return true;
    }
    uv_mutex_lock(&spool.lock);
    bool fits = spool.waiting.size + size <= MOST_WAITING;
    if (fits)
        tac_buffer_append(&spool.waiting, line, size);
    uv_cond_broadcast(&spool.changed);
    uv_mutex_unlock(&spool.lock);
    return fits;
}
