/* Floats go to and from text exactly as with the C library. */
#include "tests/runtime/fixture.h"

#include <float.h>
#include <math.h>

enum { SAMPLES = 5000 };

static void floats_show_as_printf_but_for_the_sign_of_nan(void **state) {
    (void)state;
    expect_str(rt_str_push_float(STR(""), 999999), "999999");
    expect_str(rt_str_push_float(STR(""), 1e6), "1e+06");
    expect_str(rt_str_push_float(STR(""), -0.0), "-0");
    expect_str(rt_str_push_float(STR(""), -NAN), "nan");
    expect_str(rt_float_repr(0.1 + 0.2), "0.30000000000000004");
    expect_str(rt_float_digits(-INFINITY, INT64_MAX), "-inf");
    g_autofree char *long_text = g_strdup_printf("%.2000f", -1.7e308);
    expect_str(rt_float_digits(-1.7e308, 2000), long_text);
}

static void expect_parsed_as_libc(const char *text) {
    double parsed = rt_parse_float_or_nan(borrowed_str(text, strlen(text)));
    assert_memory_equal(&parsed, &(double){strtod(text, NULL)}, sizeof parsed);
}

static void expect_as_libc(double x, int digits) {
    g_autofree char *shown = g_strdup_printf("%g", x);
    g_autofree char *fixed = g_strdup_printf("%.*f", digits, x);
    char exact[32];
    for (int precision = 15; precision <= 17; precision++) {
        g_snprintf(exact, sizeof exact, "%.*g", precision, x);
        if (strtod(exact, NULL) == x) break;
    }
    expect_str(rt_str_push_float(STR(""), x), shown);
    expect_str(rt_float_digits(x, digits), fixed);
    expect_str(rt_float_repr(x), exact);
    expect_parsed_as_libc(fixed);
    expect_parsed_as_libc(exact);
}

static void floats_of_every_size_agree_with_libc(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < SAMPLES; i++) {
        double power = pow(10, g_rand_int_range(random, -30, 22));
        expect_as_libc(g_rand_double_range(random, -power, power), i % 22);
        expect_as_libc(power * (1 - i % 20 * 1e-7), i % 22);
        expect_as_libc(ldexp(g_rand_double_range(random, -1, 1), g_rand_int_range(random, -1080, 1024)), 2);
    }
}

/* Fractions with a power of two below the line are exact ties. Seven digits that end in 5 only look so. */
static void ties_and_near_ties_round_as_in_libc(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < SAMPLES; i++) {
        int digits = g_rand_int_range(random, 100000, 1000000);
        g_autofree char *near_tie = g_strdup_printf("%d5e%d", digits, i % 60 - 30);
        expect_as_libc(strtod(near_tie, NULL), i % 22);
        expect_as_libc(-ldexp(i >> 4, -(i % 16)), g_rand_int_range(random, 0, 12));
        expect_as_libc(ldexp(1, 45 + i % 10) + digits / 16.0, i % 5);
    }
}

static void every_power_of_two_and_its_neighbours_agree_with_libc(void **state) {
    (void)state;
    for (int exponent = DBL_MIN_EXP - DBL_MANT_DIG; exponent < DBL_MAX_EXP; exponent++) {
        double x = ldexp(1, exponent);
        expect_as_libc(x, 19);
        expect_as_libc(nextafter(x, 0), 0);
        expect_as_libc(nextafter(x, INFINITY), 3);
    }
}

static void extreme_texts_parse_as_in_libc(void **state) {
    (void)state;
    const char *texts[] = {"+1.5",
                           "-0",
                           "1e309",
                           "-1e309",
                           "-1e-400",
                           "2.47e-324",
                           "2.48e-324",
                           "1.7976931348623159e308",
                           "0e99999999999999999999",
                           "1e99999999999999999999",
                           "1e-99999999999999999999",
                           "9007199254740993"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) expect_parsed_as_libc(texts[i]);
    const char *formats[] = {"9007199254740993.%s1", "0.%s15e100001", "15%se-100001", "%s1.5"};
    g_autofree char *zeros = g_strnfill(100000, '0');
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *text = g_strdup_printf(formats[i], zeros);
        expect_parsed_as_libc(text);
    }
}

int run_float_tests(void) {
    const struct CMUnitTest tests[] = {
        HEAP_TEST(floats_show_as_printf_but_for_the_sign_of_nan),
        HEAP_TEST(floats_of_every_size_agree_with_libc),
        HEAP_TEST(ties_and_near_ties_round_as_in_libc),
        HEAP_TEST(every_power_of_two_and_its_neighbours_agree_with_libc),
        HEAP_TEST(extreme_texts_parse_as_in_libc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
