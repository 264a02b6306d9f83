# The targets exist only under the sanitizers, which turn a silent fault into a crash that libFuzzer sees.
if(NOT AIL_SANITIZE)
  return()
endif()

foreach(library ail_base ail_frontend ail_mir)
  target_compile_options(${library} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()

# Without a corpus to add to, libFuzzer would write into the seeds' folder. It starts empty, so runs repeat.
function(ail_fuzz_target name seeds)
  add_executable(fuzz_${name} ${name}.c input.c mutate.c)
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(fuzz_${name} PRIVATE ail_frontend)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME libfuzzer_${name}
           COMMAND sh -c [[rm -rf "$1" && mkdir "$1" && exec "$0" -seed=1 -runs=700 -timeout=60 "$@"]]
                   $<TARGET_FILE:fuzz_${name}> corpus_${name} ${seeds})
endfunction()

foreach(name reader parser checker)
  ail_fuzz_target(${name} ${PROJECT_SOURCE_DIR}/tests/conformance)
endforeach()
ail_fuzz_target(mir ${PROJECT_SOURCE_DIR}/tests/verifier/programs)
