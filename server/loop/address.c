#include "loop/address.h"

#include <stdio.h>
#include <string.h>

#include <tactus/internal/errors.h>

tac_status tac_address_parse(const char *text, uint16_t port, struct sockaddr_storage *address,
                             tac_error *error)
{
    if (!text || strcmp(text, "localhost") == 0)
        text = "127.0.0.1";
    if (uv_ip4_addr(text, port, (struct sockaddr_in *)address) == 0 ||
        uv_ip6_addr(text, port, (struct sockaddr_in6 *)address) == 0)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "address",
                    "cannot listen on %q: expected a numeric address such as 127.0.0.1, 0.0.0.0 or ::", text);
}

bool tac_address_is_loopback(const struct sockaddr_storage *address)
{
    if (address->ss_family == AF_INET)
        return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == 127;
    return memcmp(&((const struct sockaddr_in6 *)address)->sin6_addr, &in6addr_loopback,
                  sizeof in6addr_loopback) == 0;
}

void tac_address_format(const struct sockaddr_storage *address, char *text, size_t size)
{
    char host[INET6_ADDRSTRLEN] = "";
    if (address->ss_family == AF_INET6) {
        const struct sockaddr_in6 *six = (const struct sockaddr_in6 *)address;
        uv_ip6_name(six, host, sizeof host);
        (void)snprintf(text, size, "[%s]:%u", host, (unsigned)ntohs(six->sin6_port));
    } else {
        const struct sockaddr_in *four = (const struct sockaddr_in *)address;
        uv_ip4_name(four, host, sizeof host);
        (void)snprintf(text, size, "%s:%u", host, (unsigned)ntohs(four->sin_port));
    }
}
