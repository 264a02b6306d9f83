# The runtime's bitcode comes from this clang, so libLLVM must be of the same version.
string(REGEX MATCH "^[0-9]+" llvm_major ${CMAKE_C_COMPILER_VERSION})
if(llvm_major LESS 19)
  message(FATAL_ERROR "ail needs clang and LLVM 19 or later, for the calling convention preserve_none")
endif()
find_program(AIL_LLVM_CONFIG NAMES llvm-config-${llvm_major} llvm-config REQUIRED)
foreach(part includedir libdir)
  execute_process(COMMAND ${AIL_LLVM_CONFIG} --${part} OUTPUT_VARIABLE llvm_${part}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_library(AIL_LLVM_LIBRARY NAMES LLVM-${llvm_major} HINTS ${llvm_libdir} REQUIRED)

# `ail` loads libLLVM by its soname, so it runs wherever the system's loader can find that library.
execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${AIL_LLVM_LIBRARY} OUTPUT_VARIABLE llvm_headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "SONAME +([^\n]+)" llvm_soname "${llvm_headers}")
set(llvm_soname ${CMAKE_MATCH_1})

ail_folder(aot USES base mir runtime LINKS ${CMAKE_DL_LIBS})
target_link_options(ail_aot INTERFACE LINKER:--enable-new-dtags,-rpath,${llvm_libdir})
target_include_directories(ail_aot SYSTEM PRIVATE ${llvm_includedir})
target_compile_definitions(ail_aot PRIVATE AIL_LLVM_SONAME="${llvm_soname}" AIL_CLANG="clang-${llvm_major}")

# Compiles SOURCE for native programs, whatever flags `ail` itself is built with, and embeds the result.
function(embed_runtime symbol source)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.bin)
  add_custom_command(OUTPUT ${output} DEPENDS ${source} ail_runtime_decimal ${AIL_DECIMAL_OBJECT} DEPFILE ${output}.d VERBATIM
    COMMAND ${CMAKE_C_COMPILER} -std=gnu17 -O2 -fPIE -fvisibility=hidden -ffp-contract=off -fno-math-errno
            -ffunction-sections -fdata-sections -fstack-clash-protection -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR}
            ${ARGN} -MD -MF ${output}.d ${source} -o ${output})
  ail_embed(ail_aot ${symbol} ${output})
endfunction()

set(fast_paths ${PROJECT_SOURCE_DIR}/runtime/inline.c)
embed_runtime(aot_release_bitcode ${fast_paths} -c -emit-llvm -DRT_RELEASE_BUILD)
embed_runtime(aot_instrumented_bitcode ${fast_paths} -c -emit-llvm)

# The rest is one translation unit, compiled here once rather than with every program, and joined with the
# object that converts Floats.
file(GLOB includes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime/*.c)
list(REMOVE_ITEM includes runtime/inline.c)
list(TRANSFORM includes REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" includes ${includes})
set(slow_paths ${CMAKE_CURRENT_BINARY_DIR}/whole_runtime.c)
file(CONFIGURE OUTPUT ${slow_paths} CONTENT "${includes}")
set(joined -r ${AIL_DECIMAL_OBJECT})
embed_runtime(aot_release_object ${slow_paths} ${joined} -DRT_RELEASE_BUILD)
embed_runtime(aot_instrumented_object ${slow_paths} ${joined})
embed_runtime(aot_sanitized_object ${slow_paths} ${joined} -O1 -fsanitize=address -fno-sanitize-link-runtime)

# Here not even a `default` may stand in for the cases that a switch leaves out.
target_compile_options(ail_aot PRIVATE -Werror=switch-enum)
