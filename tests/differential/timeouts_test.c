/* The default limits on time follow the program. No clock runs here: the runs' times are filled in. */
#include "differential/timeouts.h"
#include "tests/support.h"

typedef struct {
    Session *session;
    DiffOptions options;
    Trial *trial;
    Run *reference, *release;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = g_new0(Fixture, 1);
    fixture->session = session_open(1, NULL);
    fixture->options = (DiffOptions){
        .compile = {.source.path = "", .level = LEVEL_O2}, .limits = DEFAULT_LIMITS, .adapts_timeouts = true};
    fixture->trial = trial_new(fixture->session, &fixture->options, NULL, pacemaker_plan(&fixture->options));
    fixture->reference = trial_queue(fixture->trial, (RunPlan){.engine = ENGINE_ORACLE, .level = LEVEL_O0});
    fixture->release = trial_queue(fixture->trial, (RunPlan){.engine = ENGINE_RELEASE, .level = LEVEL_O2});
    fixture->reference->progress->phase = fixture->release->progress->phase = PHASE_RUNNING;
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    trial_free(fixture->trial);
    session_close(fixture->session);
    g_free(fixture);
    return 0;
}

static void end_release(Fixture *fixture, ChildEnd end, double seconds) {
    fixture->release->state = RUN_OVER;
    fixture->release->reported = end == CHILD_EXITED;
    fixture->release->child.result = (ChildResult){.end = end, .seconds = seconds};
}

static void the_reference_gets_time_for_the_native_run(void **state) {
    Fixture *fixture = *state;
    assert_true(timeout_of(fixture->trial, fixture->reference) > 3600); /* until that run has ended */
    end_release(fixture, CHILD_EXITED, 1.2);
    assert_int_equal(timeout_of(fixture->trial, fixture->reference), 30 + 1200);
}

static void an_endless_program_is_not_waited_for_twice(void **state) {
    Fixture *fixture = *state;
    assert_int_equal(timeout_of(fixture->trial, fixture->release), 30);
    end_release(fixture, CHILD_TIMED_OUT, 30);
    assert_int_equal(timeout_of(fixture->trial, fixture->reference), 3);
}

static void a_build_gets_time_for_the_size_of_the_program(void **state) {
    Fixture *fixture = *state;
    *fixture->release->progress = (Progress){.phase = PHASE_BUILDING, .instructions = 100000};
    assert_int_equal(timeout_of(fixture->trial, fixture->release), 30 + 500);
}

static void a_given_timeout_holds_for_every_step(void **state) {
    Fixture *fixture = *state;
    fixture->options.adapts_timeouts = false;
    fixture->options.limits.seconds = 7;
    fixture->release->progress->instructions = 100000;
    fixture->release->progress->phase = PHASE_BUILDING;
    assert_int_equal(timeout_of(fixture->trial, fixture->release), 7);
    assert_int_equal(timeout_of(fixture->trial, fixture->reference), 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_reference_gets_time_for_the_native_run, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_endless_program_is_not_waited_for_twice, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_build_gets_time_for_the_size_of_the_program, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_given_timeout_holds_for_every_step, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
