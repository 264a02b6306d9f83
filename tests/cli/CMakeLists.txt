ail_test(cli_usage SOURCES usage_test.c LINKS support)
ail_test(cli_input SOURCES input_test.c LINKS support)
ail_test(cli_aot SOURCES aot_test.c LINKS support)
ail_test(cli_test SOURCES test_test.c LINKS support)
