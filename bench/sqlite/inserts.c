/* Inserts rows of an integer, a text and a real in one transaction. */
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

static sqlite3 *database;

static void expect(int status, int wanted) {
    if (status == wanted) return;
    (void)fprintf(stderr, "%s\n", sqlite3_errmsg(database));
    exit(1);
}

static sqlite3_stmt *prepare(const char *sql) {
    sqlite3_stmt *statement = NULL;
    expect(sqlite3_prepare_v2(database, sql, -1, &statement, NULL), SQLITE_OK);
    return statement;
}

int main(int argc, char **argv) {
    long rows = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    expect(sqlite3_open(":memory:", &database), SQLITE_OK);
    expect(sqlite3_exec(database, "create table items (id, name, price); begin", NULL, NULL, NULL),
           SQLITE_OK);
    sqlite3_stmt *insert = prepare("insert into items values (?, ?, ?)");
    for (long i = 0; i < rows; i++) {
        char name[32];
        int length = snprintf(name, sizeof name, "item %ld", i);
        expect(sqlite3_bind_int64(insert, 1, i), SQLITE_OK);
        expect(sqlite3_bind_text(insert, 2, name, length, SQLITE_STATIC), SQLITE_OK);
        expect(sqlite3_bind_double(insert, 3, (double)i * 0.5), SQLITE_OK);
        expect(sqlite3_step(insert), SQLITE_DONE);
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    expect(sqlite3_exec(database, "commit", NULL, NULL, NULL), SQLITE_OK);

    sqlite3_stmt *summary = prepare("select count(*) || ' ' || sum(id + length(name) + price) from items");
    expect(sqlite3_step(summary), SQLITE_ROW);
    puts((const char *)sqlite3_column_text(summary, 0));
    sqlite3_finalize(summary);
    return sqlite3_close(database);
}
