add_library(oracle_support STATIC programs.c)
target_link_libraries(oracle_support PUBLIC support)

ail_test(oracle_faults SOURCES faults_test.c LINKS oracle_support)
ail_test(oracle_running SOURCES running_test.c LINKS oracle_support)
ail_test(oracle_tallies SOURCES tallies_test.c LINKS oracle_support ail_interp)
