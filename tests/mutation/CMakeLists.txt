add_executable(ail_mutate main.c mutants.c trial.c)
target_include_directories(ail_mutate PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ail_mutate PRIVATE ail_cli)

add_test(NAME mutation_sample
         COMMAND ail_mutate -j 1 --sample 6 --seed 1 examples tests/conformance/collections tests/conformance/unwind
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
