#include "tests/oracle/programs.h"

void write_mir(const char *body, const char *functions) {
    g_autofree char *text = g_strdup_printf(
        "(mir counted) (data Chain (Nil) (Link int Chain)) (data Two (Both Str Str) (Other int int))"
        " (list Strs (Strs Str)) (list Ints (Ints int)) (global saved Chain) (static $one Link 1 Nil)\n"
        "(fn main (params) (results) panics\n%s\n(return))\n%s\n",
        body, functions);
    write_file("prog.mir", text);
}
