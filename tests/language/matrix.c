/* Writes the matrix's programs, and works out what each must print without running anything.
 *
 * A collection holds the elements `make 0` to `make 4`, and `number` reads that digit back out of an
 * element's heap parts. A cell loops over a collection and gives the digits that it saw and the elements
 * that it kept. Those are read only afterwards, when the collection may be gone. */
#include "tests/language/matrix.h"

#include <stdbool.h>

#define ALL_DIGITS "01234"
#define UPDATED_DIGITS "01239"
#define ACTION "(fn-type (params) (ret (con Unit)) (effects IO))"
#define TEXT "(str \"an element too long to be a short string \" i)"

enum { WIDE_INT_FIELDS = 33 }; /* over 256 bytes without its two Strs */

typedef struct {
    const char *name, *type, *make, *number;
    bool hashable;
} Element;

static const Element elements[MATRIX_ELEMENT_TYPES] = {
    {"int", "(con Int)", "i", "x", true},
    {"str", "(con Str)", TEXT, "(app digit x)", true},
    {"nested", "(con List (con Str))", "(list \"first\" " TEXT ")", "(app digit (app list_last x))", true},
    {"closure", "(fn-type (params) (ret (con Str)))", "(let text " TEXT ") (lam (params) (body text))",
     "(app digit (app x))", false},
    {"record", "(con Record)", "(app Record i " TEXT ")", "(app digit (get x text))", true},
    {"option", "(con Option (con Str))", "(if (app eq i 1) None (app Some " TEXT "))",
     "(app digit (app unwrap_or x \"1\"))", true},
    {"wide", "(con Wide)", "(app wide " TEXT " i)", "(app wide_number x)", true},
};

typedef struct {
    const char *name, *type, *build;
    const char *pattern, *items; /* of the loop over `c` */
    const char *update;          /* of `c`, to UPDATED_DIGITS */
    bool needs_hash;
} Source;

#define ELEMENT_LIST "(for-yield i (app range 0 5) (app make i))"
#define LIST_UPDATE "(app list_set c 4 (app make 9))"
#define ADAPTED(list)                                                                                        \
    "(app map (app filter (app zip (app skip (app chain (app take (app iter " list ") 1) (app iter " list    \
    ")) 1) (app range 0 9)) (lam (params (Pair _ i)) (body (app lt i 5)))) (lam (params (Pair x _)) (body "  \
    "x)))"

static const Source sources[] = {
    {"list", "(con List (con E))", ELEMENT_LIST, "x", "c", LIST_UPDATE, false},
    {"map", "(con Map (con Str) (con E))",
     "(app map_of (for-yield i (app range 0 5) (app Pair (str i) (app make i))))", "(Pair _ x)", "c",
     "(app map_put c \"4\" (app make 9))", false},
    {"set", "(con Set (con E))", "(app set_of " ELEMENT_LIST ")", "x", "c",
     "(app set_add (app set_remove c (app make 4)) (app make 9))", true},
    {"chain", "(con List (con E))", ELEMENT_LIST, "x", ADAPTED("c"), LIST_UPDATE, false},
    {"held_chain", "(con Iter (con E))", "(let xs " ELEMENT_LIST ") " ADAPTED("xs"), "x", "c",
     "(app chain (app take c 4) (app iter (list (app make 9))))", false},
};

typedef struct {
    const char *name;
    const char *step; /* ends each turn; in a `for-yield` it is the value */
    bool yields;
    const char *expected;
} Exit;

#define AT_STOP "(if (app eq (app number x) 2) "
#define KEEP "(assign kept (app list_push kept x))"

static const Exit exits[] = {
    {"end", "unit", false, "saw 01234 kept "},
    {"break", AT_STOP "(seq " KEEP " (break)))", false, "saw 012 kept 2"},
    {"return", AT_STOP "(return (app Pair seen (list x))))", false, "saw 012 kept 2"},
    {"yield", AT_STOP "(continue)) x", true, "saw 01234 kept 0134"},
    {"keep", KEEP " " KEEP, false, "saw 01234 kept 0011223344"},
    {"panic", KEEP AT_STOP "(app panic (str seen (app digits kept))))", false, "panic 012012"},
};

static void write_wide_record(GString *out) {
    g_autoptr(GString) types = g_string_new(""), values = g_string_new("");
    for (int i = 0; i < WIDE_INT_FIELDS; i++) {
        g_string_append_printf(types, " (field f%d (con Int))", i);
        g_string_append(values, " i");
    }
    g_string_append_printf(
        out,
        "(data Wide (ctor Wide (field head (con Str))%s (field tail (con Str))))\n"
        "(fn wide (type (fn-type (params (con Str) (con Int)) (ret (con Wide)))) (params text i)\n"
        "  (body (app Wide text%s (str text))))\n"
        "(fn wide_number (type (fn-type (params (con Wide)) (ret (con Int)))) (params x)\n"
        "  (body (app assert_eq (get x head) (get x tail))\n"
        "        (app assert_eq (get x f%d) (app digit (get x tail))) (get x f0)))\n",
        types->str, values->str, WIDE_INT_FIELDS - 1);
}

static void write_helpers(GString *out, const Element *element) {
    write_wide_record(out);
    g_string_append_printf(
        out,
        "(data Record (ctor Record (field id (con Int)) (field text (con Str))))\n"
        "(alias E %s)\n"
        "(alias Seen (con Pair (con Str) (con List (con E))))\n"
        "(fn digit (type (fn-type (params (con Str)) (ret (con Int)))) (params s)\n"
        "  (body (app - (app str_byte s (app - (app str_len s) 1)) 48)))\n"
        "(fn make (type (fn-type (params (con Int)) (ret (con E)))) (params i) (body %s))\n"
        "(fn number (type (fn-type (params (con E)) (ret (con Int)))) (params x) (body %s))\n"
        "(fn digits (type (fn-type (params (con List (con E))) (ret (con Str)))) (params xs)\n"
        "  (body (app str_join (for-yield x xs (str (app number x))) \"\")))\n"
        "(fn report (type (fn-type (params (con Result (con Seen) (con Str))) (ret (con Str)))) (params r)\n"
        "  (body (match r (case (Ok (Pair seen kept)) (str \"saw \" seen \" kept \" (app digits kept)))\n"
        "                 (case (Err message) (str \"panic \" message)))))\n",
        element->type, element->make, element->number);
}

static void write_source_helpers(GString *out, const Source *s) {
    g_string_append_printf(out,
                           "(fn build_%s (type (fn-type (params) (ret %s))) (params) (body %s))\n"
                           "(fn digits_%s (type (fn-type (params %s) (ret (con Str)))) (params c)\n"
                           "  (body (app digits (for-yield %s %s x))))\n",
                           s->name, s->type, s->build, s->name, s->type, s->pattern, s->items);
}

/* One function with the loop. `parameter` is the type of `held`, or null if it builds its own. */
static void write_loop(GString *out, const char *name, const Source *source, const Exit *way,
                       const char *parameter, const char *first_step) {
    g_autofree char *start = parameter ? g_strdup("held") : g_strdup_printf("(app build_%s)", source->name);
    g_autofree char *loop = g_strdup_printf("%s %s\n      %s (assign seen (str seen (app number x))) %s",
                                            source->pattern, source->items, first_step, way->step);
    g_string_append_printf(
        out,
        "(fn %s_%s_%s (type (fn-type (params %s) (ret (con Seen)))) (params %s)\n"
        "  (body (mut (var c %s %s) (var seen (con Str) \"\") (var kept (con List (con E)) (list))\n",
        source->name, way->name, name, parameter ? parameter : "", parameter ? "held" : "", source->type,
        start);
    g_string_append_printf(out, way->yields ? "    (assign kept (for-yield %s))\n" : "    (for %s)\n", loop);
    g_string_append(out, "    (app Pair seen kept))))\n");
}

static void write_loops(GString *out, const Source *source, const Exit *way) {
    g_autofree char *owned = g_strdup_printf("(own %s)", source->type);
    g_autofree char *borrowed = g_strdup_printf("(borrow %s)", source->type);
    g_autofree char *update =
        g_strdup_printf("(assign c %s) (app assert_eq (app digits_%s c) \"" UPDATED_DIGITS "\")",
                        source->update, source->name);
    write_loop(out, "local", source, way, NULL, "");
    write_loop(out, "own", source, way, owned, "");
    write_loop(out, "borrow", source, way, borrowed, "");
    write_loop(out, "update", source, way, source->type, update);
}

/* In `term`, CELL stands for the source's and the exit's names, and SOURCE for the source's. In `expected`,
 * RESULT stands for what the exit gives. */
typedef struct {
    const char *name, *term, *expected;
} Holder;

static const Holder holders[] = {
    {"local", "(app report (catch (app CELL_local)))", "RESULT"},
    {"own", "(app report (catch (app CELL_own (app build_SOURCE))))", "RESULT"},
    {"borrow", "(app report (catch (app CELL_borrow (app build_SOURCE))))", "RESULT"},
    {"borrowed twice",
     "(let c (app build_SOURCE) (let first (catch (app CELL_borrow c))) (let second (catch (app CELL_borrow "
     "c)))"
     " (str (app report first) \", \" (app report second)))",
     "RESULT, RESULT"},
    {"shared and updated",
     "(let c (app build_SOURCE) (str (app report (catch (app CELL_update c))) \", still \" (app "
     "digits_SOURCE c)))",
     "RESULT, still " ALL_DIGITS},
};

static void write_cells(Matrix *matrix, const Source *source, const Exit *way) {
    g_autofree char *cell = g_strdup_printf("%s_%s", source->name, way->name);
    g_autoptr(GString) terms = g_string_new("");
    for (const Holder *holder = holders; holder < holders + G_N_ELEMENTS(holders); holder++) {
        g_autofree char *label =
            g_strdup_printf("%s, %s, %s, %s: ", matrix->element, source->name, way->name, holder->name);
        g_string_append_printf(terms, "  (app print (str \"%s\" %s)) ; => %s%s\n", label, holder->term, label,
                               holder->expected);
        matrix->cells++;
    }
    g_string_replace(terms, "CELL", cell, 0);
    g_string_replace(terms, "SOURCE", source->name, 0);
    g_string_replace(terms, "RESULT", way->expected, 0);
    g_string_append_printf(matrix->source, "(fn %s (type " ACTION ") (params) (body\n%s))\n", cell,
                           terms->str);
}

Matrix matrix_generate(unsigned element_type) {
    const Element *element = &elements[element_type];
    Matrix matrix = {element->name, g_string_new("(module matrix\n"), 0};
    g_autoptr(GString) calls = g_string_new("");
    write_helpers(matrix.source, element);
    for (const Source *source = sources; source < sources + G_N_ELEMENTS(sources); source++) {
        if (source->needs_hash && !element->hashable) continue;
        write_source_helpers(matrix.source, source);
        for (const Exit *way = exits; way < exits + G_N_ELEMENTS(exits); way++) {
            write_loops(matrix.source, source, way);
            write_cells(&matrix, source, way);
            g_string_append_printf(calls, "\n  (app %s_%s)", source->name, way->name);
        }
    }
    g_string_append_printf(matrix.source, "(fn main (type " ACTION ") (params) (body%s)))\n", calls->str);
    return matrix;
}
