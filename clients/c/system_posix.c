#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <tactus/internal/errors.h>

void tac_system_start(void)
{
}

void tac_system_stop(void)
{
}

tac_descriptor tac_system_open(const struct addrinfo *address)
{
    int descriptor = socket(address->ai_family, address->ai_socktype, address->ai_protocol);
    if (descriptor < 0 ||
        (fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 && fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0))
        return descriptor;
    close(descriptor);
    return TAC_NO_DESCRIPTOR;
}

void tac_system_close(tac_descriptor descriptor)
{
    close(descriptor);
}

ptrdiff_t tac_system_send(tac_descriptor descriptor, const void *bytes, size_t size)
{
    return send(descriptor, bytes, size, MSG_NOSIGNAL);
}

ptrdiff_t tac_system_receive(tac_descriptor descriptor, void *bytes, size_t capacity)
{
    return recv(descriptor, bytes, capacity, 0);
}

int tac_system_failure(void)
{
    return errno == EAGAIN || errno == EINTR || errno == EINPROGRESS ? 0 : errno;
}

tac_status tac_system_fail(int code, const char *action, tac_error *error)
{
    char meaning[128] = "unknown error";
    (void)strerror_r(code, meaning, sizeof meaning);
    return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "%s: %s", action, meaning);
}

bool tac_system_wait(tac_descriptor descriptor, bool for_writing, uint32_t milliseconds)
{
    struct pollfd watched = {.fd = descriptor, .events = for_writing ? POLLIN | POLLOUT : POLLIN};
    return poll(&watched, 1, milliseconds < INT_MAX ? (int)milliseconds : INT_MAX) > 0;
}

uint64_t tac_system_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}
