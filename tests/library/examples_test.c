/* The tools in examples/ do their jobs on real files, and explain what they cannot read. */
#include "tests/support.h"

#include <string.h>
#include <unistd.h>

#define TOOL(path, ...) AIL("eval", "--stats", (AIL_SOURCE_DIR "/examples/" path), "--", __VA_ARGS__)
#define DU(...) TOOL("du.ail", __VA_ARGS__)
#define CSV2JSON(...) TOOL("csv2json.ail", __VA_ARGS__)
#define GUNZIP(...) TOOL("gunzip/gunzip.ail", __VA_ARGS__)

enum { GZIP_HEADER = 10, MEGABYTE = 1 << 20 };

static void expect_output(const char *wanted, const char *const *argv) {
    g_auto(Finished) run = expect_status(0, argv);
    assert_string_equal(run.out, wanted);
}

static long peak_bytes(const char *const *argv) {
    g_auto(Finished) run = expect_status(0, argv);
    long peak = number_after(run.err, "peak_bytes=", -1);
    assert_true(peak > 0);
    return peak;
}

static void write_bytes_to(const char *path, const char *bytes, size_t length) {
    assert_true(
        g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

static void each_tool_has_help_and_refuses_an_unknown_option(G_GNUC_UNUSED void **state) {
    expect_message(0, "Usage: du [OPTION]... [PATH]...", DU("--help"));
    expect_message(0, "--separator CHAR", CSV2JSON("--help"));
    expect_message(0, "--stdout", GUNZIP("--help"));
    expect_message(2, "du: there is no option -z\nTry `du --help`.", DU("-z"));
}

static void du_adds_up_folders_and_follows_no_link(G_GNUC_UNUSED void **state) {
    write_file("tree/a/one", "12345");
    write_file("tree/a/b/two", "123");
    write_file("tree/c/\xff", "1234567");
    assert_int_equal(symlink("..", "tree/c/up"), 0); /* two bytes */
    expect_output("3\ttree/a/b\n8\ttree/a\n9\ttree/c\n17\ttree\n", DU("tree"));
    expect_output("14\ttree\n", DU("-d0", "--exclude", "b", "tree"));
    expect_output("17\ttree\n9\ttree/c\n", DU("--all", "--top=2", "tree"));
    expect_message(1, "du: absent: No such file", DU("absent", "tree"));
}

static void csv2json_reads_tables_as_they_are_saved(G_GNUC_UNUSED void **state) {
    static const char *const tables[] = {"a,b\n1,x y\n", "\357\273\277a;b;\r\n;;\r\n1;\"x y\";",
                                         "a\tb\r1\tx y", "sep=:\r\na:b\r\n1:x y\r\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        write_file("table.csv", tables[i]);
        expect_output("[\n{\"a\":1,\"b\":\"x y\"}\n]\n", CSV2JSON("--numbers", "table.csv"));
    }
    write_file("table.csv", "Title\na,b\n1\n");
    expect_message(1, "table.csv: row 2: it has 2 cells", CSV2JSON("table.csv"));
    expect_output("{\"a\":\"1\",\"b\":null}\n", CSV2JSON("--skip", "1", "--lines", "table.csv"));
    write_file("table.csv", "a\n\"b\n");
    expect_message(1, "table.csv: line 2: the quote", CSV2JSON("table.csv"));
    write_file("table.csv", "a\ncr\xeape\n");
    expect_message(1, "row 2: it is not valid UTF-8", CSV2JSON("table.csv"));
}

static GString *random_text(size_t length, int letters) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GString *text = g_string_new(NULL);
    while (text->len < length) g_string_append_c(text, (char)('a' + g_rand_int_range(random, 0, letters)));
    return text;
}

static void append_member(GString *file, const GString *content) {
    write_bytes_to("content", content->str, content->len);
    g_auto(Finished) packed = expect_status(0, ARGV("gzip", "-c", "content"));
    g_string_append_len(file, packed.out, (gssize)packed.out_length);
}

/* gzip gives a short text the fixed code, stores noise, and makes a code for a long text. */
static void gunzip_reads_every_kind_of_block_and_several_members(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) file = g_string_new(NULL);
    g_autoptr(GString) whole = g_string_new(NULL);
    const struct {
        size_t length;
        int letters, block_type;
    } members[] = {{0, 1, 1}, {20, 2, 1}, {100000, 256, 0}, {600000, 3, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autoptr(GString) content = random_text(members[i].length, members[i].letters);
        size_t first_block = file->len + GZIP_HEADER + sizeof "content";
        append_member(file, content);
        assert_int_equal(file->str[first_block] >> 1 & 3, members[i].block_type);
        g_string_append_len(whole, content->str, (gssize)content->len);
    }
    write_bytes_to("whole.gz", file->str, file->len);
    write_bytes_to("wanted", whole->str, whole->len);
    expect_output("", GUNZIP("whole.gz"));
    expect_output("", ARGV("cmp", "whole", "wanted"));
    expect_message(1, "whole: it exists already", GUNZIP("whole.gz"));

    write_bytes_to("whole.gz", file->str, file->len - 1);
    expect_message(1, "whole.gz: the file ends too early", GUNZIP("--force", "whole.gz"));
    expect_output("", ARGV("cmp", "whole", "wanted"));
    expect_output("", ARGV("find", ".", "-name", ".gunzip-*"));
}

/* Only the header's time, system and name are under no checksum. */
static void gunzip_notices_each_damaged_byte_and_each_early_end(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) content = random_text(500, 4);
    g_autoptr(GString) file = g_string_new(NULL);
    append_member(file, content);
    assert_true(file->len < content->len);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)GUNZIP("--test"));
    unsigned damaged = 0;
    for (size_t i = GZIP_HEADER + sizeof "content"; i < file->len; i++, damaged += 2) {
        g_autofree char *cut = g_strdup_printf("cut%zu", i), *changed = g_strdup_printf("changed%zu", i);
        write_bytes_to(cut, file->str, i);
        file->str[i] ^= 0x21;
        write_bytes_to(changed, file->str, file->len);
        file->str[i] ^= 0x21;
        g_strv_builder_add_many(words, cut, changed, NULL);
    }
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_auto(Finished) run = expect_status(1, (const char *const *)command);
    g_auto(GStrv) errors = g_strsplit(run.err, "gunzip: ", -1);
    assert_int_equal(g_strv_length(errors) - 1, damaged);
    for (char **error = errors + 1; *error; error++)
        assert_true(strstr(*error, "ends too early") ||
                    (strstr(*error, "near byte") && !strstr(*error, "cut")));
}

static void memory_does_not_follow_the_size_of_the_input(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) content = g_string_new("a,b\n");
    g_autofree char *cell = g_strnfill(500, 'x');
    while (content->len < (size_t)4 * MEGABYTE) g_string_append_printf(content, "%s,\"y\nz\"\n", cell);
    g_autoptr(GString) file = g_string_new(NULL);
    append_member(file, content);
    write_bytes_to("large.gz", file->str, file->len);
    assert_in_range(peak_bytes(GUNZIP("--test", "large.gz")), 1, MEGABYTE);
    assert_in_range(peak_bytes(CSV2JSON("content")), 1, MEGABYTE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tool_has_help_and_refuses_an_unknown_option),
        cmocka_unit_test(du_adds_up_folders_and_follows_no_link),
        cmocka_unit_test(csv2json_reads_tables_as_they_are_saved),
        cmocka_unit_test(gunzip_reads_every_kind_of_block_and_several_members),
        cmocka_unit_test(gunzip_notices_each_damaged_byte_and_each_early_end),
        cmocka_unit_test(memory_does_not_follow_the_size_of_the_input),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
