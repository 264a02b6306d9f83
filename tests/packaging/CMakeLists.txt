ail_test(packaging SOURCES packaging_test.c LINKS support)
target_compile_definitions(test_packaging PRIVATE AIL_BUILD_DIR="${PROJECT_BINARY_DIR}"
  CMAKE="${CMAKE_COMMAND}" CPACK="${CMAKE_CPACK_COMMAND}")
ail_test(highlighting SOURCES highlighting_test.c LINKS support PkgConfig::JANSSON)
target_compile_definitions(test_highlighting PRIVATE AIL_BUILD_DIR="${PROJECT_BINARY_DIR}" CMAKE="${CMAKE_COMMAND}")

# It builds an `ail` of its own, which the sanitizers would not see.
if(NOT AIL_SANITIZE)
  ail_test(readme SOURCES readme_test.c LINKS support)
endif()
