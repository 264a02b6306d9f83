pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_compile_definitions(AIL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" AIL_BINARY="${PROJECT_BINARY_DIR}/ail")

add_library(support STATIC support.c shapes.c)
target_include_directories(support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(support PUBLIC ail_base PkgConfig::CMOCKA)

# ail_test(NAME SOURCES file... LINKS library...) builds one cmocka program and registers it with CTest.
function(ail_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LINKS" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(test_${name} PRIVATE ${TEST_LINKS} PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
