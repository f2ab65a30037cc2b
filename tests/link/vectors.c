/* The link makes the bytes that its specification prints. vectors.mjs works them out without the link. */
#include "cli/program.h"
#include "link/talk.h"

#include <stdio.h>
#include <string.h>

#include <sodium.h>

static void assert_printed(const char *page, const char *name, const datagram *made)
{
    char label[64], hex[2 * TAC_DATAGRAM_SIZE + 1];
    snprintf(label, sizeof label, "\n%s:", name);
    const char *digits = strstr(page, label), *end = NULL;
    assert_non_null(digits);
    digits += strlen(label);
    datagram printed;
    size_t length = strcspn(digits, "`");
    const char *gap = strstr(digits, "\n\n");
    sodium_hex2bin(printed.bytes, sizeof printed.bytes, digits, gap ? (size_t)(gap - digits) : length, " \n",
                   &printed.size, &end);
    if (printed.size != made->size || memcmp(printed.bytes, made->bytes, made->size) != 0)
        fail_msg("%s is %s", name, sodium_bin2hex(hex, sizeof hex, made->bytes, made->size));
}

static void a_connection_gives_the_bytes_of_the_specification(void **state)
{
    const char *page = read_file(*state, UDP_PAGE, NULL);
    talk t;
    shake_hands(&t, 0x22, NULL);
    assert_printed(page, "hello", &t.hello);
    assert_printed(page, "cookie_reply", &t.cookie);
    assert_printed(page, "second_hello", &t.proof);
    assert_printed(page, "welcome", &t.welcome);

    t.client_lines.stream = "join";
    t.server_lines = (lines){"welcome", "pong"};
    give_client(&t, &t.welcome);
    datagram to_server = next_from(t.client);
    assert_printed(page, "to_server", &to_server);
    give_server(&t, &to_server, &t.address);
    datagram to_client = next_from(t.server);
    assert_printed(page, "to_client", &to_client);
    free_talk(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST_WITH_ARENA(a_connection_gives_the_bytes_of_the_specification)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
