file(GLOB modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/std/*.ail)
add_test(NAME library_test_blocks COMMAND ail test -j1 --timeout 120 ${modules})

add_test(NAME library_against_python COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/compare_with_python.py $<TARGET_FILE:ail>)

ail_test(library_examples SOURCES examples_test.c LINKS support)
