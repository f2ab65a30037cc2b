/* A struct that did not start from its default has no size, and is refused rather than taken for empty. */
#include "server/rig.h"

#include <string.h>

#include <tactus/client.h>

static void assert_unsized(tac_status status, const tac_error *error, const char *type)
{
    assert_int_equal(status, TAC_ERROR_INVALID);
    assert_string_equal(error->field, "size");
    assert_non_null(strstr(error->message, type));
}

static void the_parts_of_a_join_need_their_sizes(void **state)
{
    (void)state;
    const tac_host host = {.portable = true};
    const tac_interest interest = {.radius = TAC_ONE};
    const tac_hooks hooks = {0};
    tac_prediction predictions[] = {{.max_delay = 1}, tac_prediction_default()};
    predictions[1].hooks = &hooks;
    const char *const types[] = {"tac_host", "tac_interest", "tac_prediction", "tac_hooks"};
    for (int i = 0; i < 4; i++) {
        tac_join wanted = tac_join_default();
        wanted.mode = TAC_MODE_LOCKSTEP;
        wanted.host = i == 0 ? &host : NULL;
        wanted.interest = i == 1 ? &interest : NULL;
        wanted.prediction = i >= 2 ? &predictions[i - 2] : NULL;
        tac_session *session = NULL;
        tac_error error;
        assert_unsized(tac_session_create(&wanted, 0, &session, &error), &error, types[i]);
    }
}

static void so_do_those_of_a_server_and_what_its_client_is_given(void **state)
{
    rig *r = *state;
    tac_server *server = NULL;
    tac_error error;
    r->config.port = 0;
    r->config.limits = &(tac_limits){.max_rooms = 1};
    assert_unsized(tac_server_create(&r->config, &server, &error), &error, "tac_limits");
    r->config.limits = NULL;
    r->config.rooms = &(tac_room_config){.keep_bodies = true};
    assert_unsized(tac_server_create(&r->config, &server, &error), &error, "tac_room_config");
    r->config.rooms = &r->room_config;
    r->room_config.hooks = &(tac_hooks){.context = r};
    assert_unsized(tac_server_create(&r->config, &server, &error), &error, "tac_hooks");
    r->config.rooms = NULL;
    assert_ok(tac_server_create(&r->config, &server, &error), &error);
    assert_unsized(tac_server_add_room(server, &r->room_config, &error), &error, "tac_hooks");
    r->room_config.host = &(tac_host){.portable = true};
    assert_unsized(tac_server_add_room(server, &r->room_config, &error), &error, "tac_host");

    const tac_join wanted = tac_join_default();
    const tac_command command = tac_command_default(TAC_SET_WORLD);
    tac_client *client = NULL;
    assert_ok(tac_client_open(tac_server_url(server, 0), &wanted, &client, &error), &error);
    assert_unsized(tac_client_send(client, &command, &(tac_timing){.tick = 100}, NULL, &error), &error,
                   "tac_timing");
    assert_unsized(tac_client_set_interest(client, &(tac_interest){.radius = TAC_ONE}, &error), &error,
                   "tac_interest");
    assert_unsized(tac_client_impair(client, &(tac_impairment_config){.loss = TAC_PERCENT}, 1, &error),
                   &error, "tac_impairment_config");
    tac_client_close(client);
    tac_server_destroy(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parts_of_a_join_need_their_sizes),
        RIG_TEST(so_do_those_of_a_server_and_what_its_client_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
