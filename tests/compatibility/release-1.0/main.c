/* A program that sees only the headers of release 1.0, and runs with today's libraries. Nothing in this
 * folder changes. */
#include "program.h"

void assert_ok(tac_status status, const tac_error *error)
{
    if (status != TAC_OK)
        fail_msg("%s: %s", error->field, error->message);
}

void assert_near(tac_fixed value, double expected)
{
    assert_in_range(value, tac_number(expected - 0.01), tac_number(expected + 0.01));
}

static size_t read_file(void *file, void *bytes, size_t size)
{
    return fread(bytes, 1, size, file);
}

static void a_replay_is_verified(void **state)
{
    (void)state;
    const tac_replay_source source = {read_file, fopen(FIXTURES "/everything-1.replay", "rb"), 0};
    assert_non_null(source.context);
    GUARDED(tac_replay_report, report, tac_replay_report_default());
    assert_int_equal(tac_replay_verify(&source, NULL, &report.value),
                     tac_physics_revision() == 1 ? TAC_VERDICT_VERIFIED : TAC_VERDICT_OTHER_REVISION);
    assert_true(report.value.last_tick == 40 && report.value.position.sealed && INTACT(report));
    fclose(source.context);
}

static void a_struct_with_no_size_is_refused(void **state)
{
    (void)state;
    tac_error error;
    tac_server *server = NULL;
    tac_session *session = NULL;
    assert_int_equal(tac_server_create(&(tac_server_config){.key = "lost"}, &server, &error),
                     TAC_ERROR_INVALID);
    assert_string_equal(error.field, "size");
    assert_int_equal(tac_session_create(&(tac_join){.room = "lost"}, 0, &session, &error), TAC_ERROR_INVALID);
    assert_string_equal(error.field, "size");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_fall_and_are_read),
        cmocka_unit_test(a_query_fills_the_callers_hits),
        cmocka_unit_test(a_car_drives_on_its_list_of_wheels),
        cmocka_unit_test(what_a_scene_made_is_read),
        cmocka_unit_test(clients_play_on_a_server_with_hooks),
        cmocka_unit_test(a_replay_is_verified),
        cmocka_unit_test(a_struct_with_no_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
