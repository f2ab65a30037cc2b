#include "server/process.h"

static void wss_is_refused_with_the_way_to_get_it(void **state)
{
    (void)state;
    tac_client *client = NULL;
    tac_error error;
    assert_int_equal(tac_client_open("wss://127.0.0.1", NULL, &client, &error), TAC_ERROR_VERSION);
    assert_mentions(error.message, "TACTUS_CLIENT_TLS");
    assert_null(client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(wss_is_refused_with_the_way_to_get_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
