#pragma once

#include <uv.h>

#include <tactus/error.h>

/* A numeric IPv4 or IPv6 address, or "localhost". */
tac_status tac_address_parse(const char *text, uint16_t port, struct sockaddr_storage *address,
                             tac_error *error);
bool tac_address_is_loopback(const struct sockaddr_storage *address);

/* "127.0.0.1:7777" or "[::1]:7777". */
void tac_address_format(const struct sockaddr_storage *address, char *text, size_t size);
