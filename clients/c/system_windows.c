#include "system.h"

#ifdef _WIN32
#include <limits.h>

#include <tactus/internal/errors.h>

void tac_system_start(void)
{
    WSADATA unused;
    (void)WSAStartup(MAKEWORD(2, 2), &unused);
}

void tac_system_stop(void)
{
    WSACleanup();
}

tac_descriptor tac_system_open(const struct addrinfo *address)
{
    SOCKET descriptor = WSASocketW(address->ai_family, address->ai_socktype, address->ai_protocol, NULL, 0,
                                   WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    u_long on = 1;
    if (descriptor == INVALID_SOCKET || ioctlsocket(descriptor, (long)FIONBIO, &on) == 0)
        return descriptor;
    closesocket(descriptor);
    return TAC_NO_DESCRIPTOR;
}

void tac_system_close(tac_descriptor descriptor)
{
    closesocket(descriptor);
}

ptrdiff_t tac_system_send(tac_descriptor descriptor, const void *bytes, size_t size)
{
    return send(descriptor, bytes, size < INT_MAX ? (int)size : INT_MAX, 0);
}

ptrdiff_t tac_system_receive(tac_descriptor descriptor, void *bytes, size_t capacity)
{
    return recv(descriptor, bytes, capacity < INT_MAX ? (int)capacity : INT_MAX, 0);
}

int tac_system_failure(void)
{
    int code = WSAGetLastError();
    return code == WSAEWOULDBLOCK || code == WSAEINTR ? 0 : code;
}

/* The system's own text is in its user's code page, so the number stands for it. */
tac_status tac_system_fail(int code, const char *action, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "%s: Winsock error %u", action, (uint32_t)code);
}

/* Not WSAPoll, which on older systems never reports a failure to connect. */
bool tac_system_wait(tac_descriptor descriptor, bool for_writing, uint32_t milliseconds)
{
    if (descriptor == TAC_NO_DESCRIPTOR) {
        Sleep(milliseconds);
        return false;
    }
    fd_set reading = {1, {descriptor}}, writing = reading, failing = reading;
    struct timeval timeout = {(long)(milliseconds / 1000), (long)(milliseconds % 1000 * 1000)};
    return select(0, &reading, for_writing ? &writing : NULL, &failing, &timeout) > 0;
}

uint64_t tac_system_now(void)
{
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    uint64_t ticks = (uint64_t)count.QuadPart, rate = (uint64_t)frequency.QuadPart;
    return ticks / rate * 1000000 + ticks % rate * 1000000 / rate;
}
#endif
