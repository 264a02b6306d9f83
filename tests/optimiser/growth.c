/* Ten times the source gives about ten times the MIR, in shapes that generated programs have. */
#include "tests/optimiser/optimised.h"

/* FEW is more than an exit lists by itself. Quadratic growth would be 100, and n log n is about 16. */
enum { FEW = 40, MANY = 400, MOST_GROWTH = 25 };

/* In a shape, `[…]` is repeated with `#` as its number. A program's `k` runs over 0, 20, 30 and 99. */
typedef struct {
    const char *name, *declarations, *body, *out;
} Shape;

#define FN_OF_K(result, body)                                                                                \
    "(fn f (type (fn-type (params (con Int)) (ret " result "))) (params k) (body " body "))"

static const Shape SHAPES[] = {
    {"returns",
     FN_OF_K("(con Str)",
             "[(let s# (str k #)) (if (app eq k #) (return s#))] (str (app list_len (list [s# ])))"),
     "(app print (app f k))", "00\n2020\n3030\n40\n"},
    {"returns_of_new_text",
     FN_OF_K("(con Result (con Int) (con Str))",
             "[(let s# (str k)) (if (app eq k #) (return (app Err (str \"at \" s# \"!\"))))]"
             "(app Ok (app list_len (list [s# ])))"),
     "(app print (app f k))", "Err(\"at 0!\")\nErr(\"at 20!\")\nErr(\"at 30!\")\nOk(40)\n"},
    {"tries",
     FN_OF_K(
         "(con Option (con Int))",
         "[(let s# (try (if (app eq k #) None (app Some (str k)))))] (app Some (app list_len (list [s# ])))"),
     "(app print (app f k))", "None\nNone\nNone\nSome(40)\n"},
    {"continues", "",
     "[(let s# (str k #)) (if (app eq k #) (continue))] (app print (app list_len (list [s# ])))", "40\n"},
    {"arms_that_each_keep_one", "",
     "[(let s# (str k #))] (app print (match k [(case # s#)] (case _ \"none\")))", "00\n2020\n3030\nnone\n"},
    {"panics_that_carry_a_var_and_a_part", "",
     "(let outside (list (str k))) (let part (app list_get outside 0)) (mut (var last (con Int) -1)"
     "(let _ (catch [(let s# (str (app / 0 (app - k #)))) (assign last #)] (list (app list_last outside) [s# "
     "])))"
     "(app print (str part \":\" last)))",
     "0:-1\n20:19\n30:29\n99:39\n"},
    {"vars_under_one_test", "",
     "(mut [(var v# (con Str) \"\")] (for j (app range 0 2)"
     "[(if (app eq (app % (app + j k) 3) (app % # 3)) (assign v# (str v# j)))])"
     "(app print (app str_len (str [v# ]))))",
     "27\n27\n27\n27\n"},
    {"fields", "(data R (ctor R [(field f# (con Str))]))",
     "(let r (app R [(str k #)])) (let q (with r (f30 \"3\"))) (app print (str (app eq q r) (app compare q "
     "r)))",
     "falseGT\nfalseGT\nfalseLT\nfalseLT\n"},
};

static void append_expanded(GString *out, const char *text, int count) {
    g_auto(GStrv) parts = g_strsplit_set(text, "[]", 0);
    for (guint i = 0; parts[i]; i++) {
        g_auto(GStrv) pieces = g_strsplit(parts[i], "#", 0);
        for (int number = 0; number < (i % 2 ? count : 1); number++) {
            g_autofree char *digits = g_strdup_printf("%d", number);
            g_autofree char *numbered = g_strjoinv(digits, pieces);
            g_string_append(out, numbered);
        }
    }
}

static void write_shape(const Shape *shape, int count) {
    g_autofree char *program =
        g_strdup_printf("(module shape %s (fn main (type (fn-type (params) (ret (con Unit)) (effects IO)))"
                        "(params) (body (for k (list 0 20 30 99) %s))))",
                        shape->declarations, shape->body);
    g_autoptr(GString) text = g_string_new(NULL);
    append_expanded(text, program, count);
    write_file("shape.ail", text->str);
}

static size_t mir_length(const Shape *shape, int count, const char *level) {
    write_shape(shape, count);
    g_auto(Finished) run = expect_status(0, AIL("mir", level, "shape.ail"));
    return run.out_length;
}

static void grows_with_its_source(void **state) {
    const Shape *shape = *state;
    static const char *const LEVELS[] = {"-O0", "-O2"};
    write_file("shape.stdout", shape->out);
    for (size_t i = 0; i < G_N_ELEMENTS(LEVELS); i++) {
        size_t large = mir_length(shape, MANY, LEVELS[i]);
        assert_in_range(large, 1, MOST_GROWTH * mir_length(shape, FEW, LEVELS[i]));
        g_auto(Finished) run = expect_status(0, AIL("diff", LEVELS[i], "shape.ail"));
    }
}

int test_growth(void) {
    struct CMUnitTest tests[G_N_ELEMENTS(SHAPES)];
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++)
        tests[i] = (struct CMUnitTest){
            .name = SHAPES[i].name, .test_func = grows_with_its_source, .initial_state = (void *)&SHAPES[i]};
    return run_with_own_states("growth", tests, G_N_ELEMENTS(tests), NULL);
}
