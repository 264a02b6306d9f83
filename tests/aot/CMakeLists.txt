ail_test(aot SOURCES aot_test.c LINKS support)
target_compile_definitions(test_aot PRIVATE AIL_C_COMPILER="${CMAKE_C_COMPILER}")
