/* The mistakes of someone who knows other languages lead to what we call things. */
#include "tests/frontend/checking.h"

#include <string.h>

static void assert_call_mended(const char *name, const char *args, const char *words) {
    assert_mended(arena_printf(test_arena(), MAIN("(let _ (app %s %s))"), name, args), ERROR_UNKNOWN_NAME,
                  name, words);
}

static void assert_call_explained(const char *name, const char *words) {
    assert_refused(arena_printf(test_arena(), MAIN("(let _ (app %s 1))"), name), ERROR_UNKNOWN_NAME, name,
                   words);
}

static void a_name_is_found_by_its_words_in_any_style(G_GNUC_UNUSED void **state) {
    assert_call_mended("sort", "(list 1)", "`list_sort`");
    assert_call_mended("len", "(list 1)", "`list_len` or `str_len` or `map_len` or `set_len`");
    assert_call_mended("string-length", "\"\"", "`str_len`");
    assert_call_mended("strings.ToUpper", "\"\"", "`str_upper`");
    assert_call_mended("HashMap::new", "", "`map_new`");
    assert_call_mended("dict_contains_key", "(app map_new) 1", "`map_has`");
    assert_call_mended("math.sqrt", "1.0", "`sqrt`");
    assert_call_mended("fmt.Println", "1", "`print`");
    assert_call_mended("parseInt", "\"\"", "`parse_int`");
}

static void what_has_no_one_name_is_explained(G_GNUC_UNUSED void **state) {
    assert_call_explained("list_map", "(app collect (app map (app iter xs) ...))");
    assert_call_explained("list_sum", "`(app sum (app iter xs))`");
    assert_call_explained("list_head", "(at xs 0)");
    assert_call_explained("str_get", "`str_byte`");
    assert_call_explained("read_file", "(do io/read_file ...)");
    assert_call_explained("list_max", "max_of");
    assert_refused(MAIN("(let _ (app max (list 1)))"), ERROR_ARGUMENT_COUNT, "(app max", "max_of");
    assert_refused(MAIN("(let xs (list 1)) (let _ (app xs.len))"), ERROR_UNKNOWN_NAME, "xs.len",
                   "(app list_len xs ...)");
    assert_call_explained("util.sort", "(import util)");
}

static void a_name_of_the_library_comes_with_its_import(G_GNUC_UNUSED void **state) {
    assert_call_mended("json.parse", "\"\"", "(import std/json)");
    assert_call_mended("heap_new", "", "`heap.new`, after `(import std/heap)`");
    assert_call_mended("is_leap_year", "1", "(import std/time)");
    assert_mended("(alias A (con Deque " INT "))", ERROR_UNKNOWN_NAME, "Deque", "(import std/deque)");
    assert_mended("(import std/path (as p))" MAIN("(let _ (app basename \"\"))"), ERROR_UNKNOWN_NAME,
                  "basename", "`p.name`");
}

static void a_variable_is_not_taken_for_a_function(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(let line 1) (app print lines)"), ERROR_UNKNOWN_NAME, "lines", "`line`");
    assert_null(assert_refused(MAIN("(app print extension)"), ERROR_UNKNOWN_NAME, "extension", "")->help);
    assert_non_null(strstr(printed(check_declarations(MAIN("(let _ (len (list 1)))"))->errors), "list_len"));
}

static void every_name_that_the_table_gives_exists(G_GNUC_UNUSED void **state) {
    static const char *const uses[] = {
#define USE_VALUE(name) MAIN("(let _ " name ")")
#define USE_CTOR USE_VALUE
#define USE_TYPE(name) "(alias A (con " name "))"
#define USE_CLASS(name) FN("f", FORALL("a", "(where (" name " a))" FN_TYPE("a", INT)), "_", "1")
#define NAME(space, theirs, ours) USE_##space(ours) "",
#define ADVICE(theirs, help)
#define TOPIC(theirs, ours)
#define VERB(theirs, ours)
#include "frontend/check/foreign_names.def"
    };
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        const Diagnostics *errors = check_declarations(uses[i])->errors;
        if (errors->list.count > 0 && errors->list.items[0]->code == ERROR_UNKNOWN_NAME)
            errors = check_file(edited(errors->list.items[0]))->errors; /* adds the import */
        if (strstr(printed(errors), "unknown")) fail_msg("%s", printed(errors));
    }
}

static void a_subject_of_another_kind_leads_to_its_own_function(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(app print (app unwrap (catch 1)))"), ERROR_TYPE_MISMATCH, "(catch", "`expect`");
    assert_mended(MAIN("(app print (app is_ok (app Some 1)))"), ERROR_TYPE_MISMATCH, "(app Some",
                  "`is_some`");
    assert_mended(MAIN("(app print (app unwrap_or (catch 1) 2))"), ERROR_TYPE_MISMATCH, "(catch",
                  "`to_option`");
    assert_mended(MAIN("(app print (app list_len \"\"))"), ERROR_TYPE_MISMATCH, "\"\"", "`str_len`");
    assert_mended(MAIN("(let _ (app map (app Some 1) neg))"), ERROR_TYPE_MISMATCH, "(app Some",
                  "`option_map`");
    assert_mended(MAIN("(let _ (app map (list 1) neg))"), ERROR_TYPE_MISMATCH, "(list", "`iter`");
}

#define TWO(name) FN(name, FN_TYPE(INT INT, INT), "a b", "(app + a b)")

static void a_function_named_like_a_head_word_needs_app(G_GNUC_UNUSED void **state) {
    assert_mended(TWO("update") MAIN("(let _ (update 1 2))"), ERROR_NOT_A_PLACE, "1 2", "(app update ...)");
    assert_mended(TWO("get") MAIN("(let k 1) (let _ (get k k))"), ERROR_FIELD, "k))", "(app get ...)");
    assert_mended(TWO("try") MAIN("(let _ (try 1 2))"), ERROR_SYNTAX, "(try", "(app try ...)");
    assert_mended(TWO("list") MAIN("(let _ (app + 1 (list 1 2)))"), ERROR_TYPE_MISMATCH, "(list",
                  "(app list ...)");
    assert_mended(TWO("get") MAIN("(let _ (get (app Pair 1 2) fts))"), ERROR_FIELD, "fts", "`fst`");
}

int test_hints(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_found_by_its_words_in_any_style),
        cmocka_unit_test(what_has_no_one_name_is_explained),
        cmocka_unit_test(a_name_of_the_library_comes_with_its_import),
        cmocka_unit_test(a_variable_is_not_taken_for_a_function),
        cmocka_unit_test(every_name_that_the_table_gives_exists),
        cmocka_unit_test(a_subject_of_another_kind_leads_to_its_own_function),
        cmocka_unit_test(a_function_named_like_a_head_word_needs_app),
    };
    return cmocka_run_group_tests_name("hints", tests, NULL, forget_programs);
}
