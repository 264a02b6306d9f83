# Compiled programs link this library too, and they have no sanitizer's runtime.
add_library(probe SHARED probe.c)
target_compile_options(probe PRIVATE -fno-sanitize=all)
target_link_options(probe PRIVATE -fno-sanitize=all)

foreach(subject calls handles declarations sqlite)
  ail_test(foreign_${subject} SOURCES ${subject}_test.c LINKS support)
  target_compile_definitions(test_foreign_${subject} PRIVATE PROBE_FOLDER="$<TARGET_FILE_DIR:probe>"
                                                             PROBE_LIBRARY="$<TARGET_FILE:probe>")
  add_dependencies(test_foreign_${subject} probe)
endforeach()
