cmake_minimum_required(VERSION 3.20)

# The oracle needs clang's guaranteed tail calls, and the runtime's bitcode must match LLVM's version.
if(NOT CMAKE_C_COMPILER)
  find_program(CMAKE_C_COMPILER NAMES clang-19 clang-20 clang REQUIRED)
endif()
project(ail VERSION 0.2.1 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(AIL_WERROR "Treat warnings as errors" OFF)
option(AIL_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

add_compile_definitions(_GNU_SOURCE)
# A switch that leaves out an instruction or a term form is an error in every build.
add_compile_options(-Wall -Wextra -Werror=switch -ffp-contract=off $<$<BOOL:${AIL_WERROR}>:-Werror>)
if(AIL_SANITIZE)
  add_compile_options(-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(BOEHM REQUIRED IMPORTED_TARGET bdw-gc)

include(cmake/Folder.cmake)
include(CTest)

add_subdirectory(base)
add_subdirectory(runtime)
add_subdirectory(mir)
add_subdirectory(aot)
add_subdirectory(frontend)
add_subdirectory(interp)
add_subdirectory(driver)
add_subdirectory(differential)
add_subdirectory(fuzz)
add_subdirectory(lsp)
add_subdirectory(cli)
add_subdirectory(packaging)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
