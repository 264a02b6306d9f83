ail_test(conformance SOURCES conformance_test.c LINKS support)
ail_test(valgrind SOURCES valgrind_test.c LINKS support)

set(corpus examples tests/conformance/additions tests/conformance/core tests/conformance/collections tests/conformance/language
           tests/conformance/places tests/conformance/std tests/conformance/unwind tests/conformance/cost/map_versions.ail
           tests/conformance/cost/chains_of_any_shape.ail tests/regressions)

function(ail_diff_test name)
  add_test(NAME diff_${name} COMMAND ail diff -j1 --timeout 120 ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# The conformance test takes every program through the sanitized compiler. Building a sample natively is then enough.
if(AIL_SANITIZE)
  ail_diff_test(corpus_sample -O2 --verify-each --shard 1/4 ${corpus})
  ail_diff_test(corpus_sample_all_builds --all --shard 3/32 ${corpus})
else()
  ail_diff_test(corpus_O0 -O0 --verify-each ${corpus})
  ail_diff_test(corpus_O2_first_half -O2 --verify-each --shard 1/2 ${corpus})
  ail_diff_test(corpus_O2_second_half -O2 --verify-each --shard 2/2 ${corpus})
  ail_diff_test(corpus_sample_all_builds --all --shard 3/16 ${corpus})
endif()
