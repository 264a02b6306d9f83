/* Ten times the source gives about ten times the MIR, in shapes that generated programs have. */
#include "tests/optimiser/optimised.h"
#include "tests/shapes.h"

/* FEW is more than an exit lists by itself. Quadratic growth would be 100, and n log n is about 16. */
enum { FEW = 40, MANY = 400, MOST_GROWTH = 25 };

typedef struct {
    const char *name, *declarations, *body, *out;
} GrowingShape;

static const GrowingShape SHAPES[] = {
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
    {"tries_of_an_inlined_call",
     "(fn p (type (fn-type (params (con Str)) (ret (con Result (con Str) (con Str))))) (params s)"
     "(body (if (app eq s \"20:35\") (app Err s) (app Ok (app str_upper s)))))" FN_OF_K(
         "(con Result (con Int) (con Str))",
         "[(let s# (try (app p (str k \":\" #))))] (app Ok (app list_len (list [s# ])))"),
     "(app print (app f k))", "Ok(40)\nErr(\"20:35\")\nOk(40)\nOk(40)\n"},
    {"returns_that_branch_and_build",
     FN_OF_K("(con List (con Str))", "[(let s# (str k #)) (if (app eq k #) (return (if (app gt k 25) (app "
                                     "list_push (list s#) s0) (list))))]"
                                     "(list (str (app list_len (list [s# ]))))"),
     "(app print (app f k))", "[]\n[]\n[\"3030\", \"300\"]\n[\"40\"]\n"},
    {"chained_iterators", "",
     "(let all (app range 0 k)) [(let all (app chain all (app range # k)))] (app print (app count all))",
     "0\n230\n495\n3279\n"},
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

static size_t mir_length(const GrowingShape *shape, int count, const char *level) {
    write_shape(shape->declarations, shape->body, count);
    g_auto(Finished) run = expect_status(0, AIL("mir", level, "shape.ail"));
    return run.out_length;
}

static void grows_with_its_source(void **state) {
    const GrowingShape *shape = *state;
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
