ail_test(costs SOURCES in_place_test.c LINKS support)
add_dependencies(test_costs ail)
