ail_test(everyday SOURCES everyday_test.c LINKS support)
