/* Each program under programs/ and large/ does what its comments say; see expect.h. */
#include "tests/language/expect.h"

#include <glob.h>
#include <string.h>

#define FOLDER AIL_SOURCE_DIR "/tests/language/"

static void small_program(void **state) {
    expect_unoptimised(*state);
    expect_in_both_engines(*state);
}

static void large_program(void **state) {
    expect_in_both_engines(*state);
}

/* Runs a test for each file, named after it. */
static int run_folder(const char *pattern, CMUnitTestFunction test) {
    glob_t files;
    if (glob(pattern, GLOB_BRACE, NULL, &files) != 0) return 1;
    g_autofree struct CMUnitTest *tests = g_new0(struct CMUnitTest, files.gl_pathc);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *path = files.gl_pathv[i];
        tests[i] =
            (struct CMUnitTest){.name = path + strlen(FOLDER), .test_func = test, .initial_state = path};
    }
    int status = run_with_own_states(pattern, tests, files.gl_pathc, NULL);
    globfree(&files);
    return status;
}

int main(void) {
    int status = run_folder(FOLDER "programs/{*,*/main}.ail", small_program);
    return status + run_folder(FOLDER "large/*.ail", large_program);
}
