add_library(language_support STATIC expect.c)
target_link_libraries(language_support PUBLIC support)

ail_test(language_programs SOURCES programs_test.c LINKS language_support)
ail_test(language_refused SOURCES refused_test.c LINKS language_support)
ail_test(language_matrix SOURCES matrix_test.c matrix.c LINKS language_support)
ail_test(language_io SOURCES io_test.c LINKS language_support)
ail_test(language_system SOURCES system_test.c LINKS support)
ail_test(language_samples SOURCES samples_test.c LINKS language_support)
# By far the longest test, so CTest should start it first.
set_tests_properties(language_matrix PROPERTIES COST 100)
