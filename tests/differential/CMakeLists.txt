# `ail` with the faults of planted*.c spliced in by the linker, so that the shipped one has no hook for them.
add_executable(ail_planted planted.c planted_destroyers.c $<TARGET_OBJECTS:ail_cli>)
target_include_directories(ail_planted PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ail_planted PRIVATE ail_cli)
target_link_options(ail_planted PRIVATE
  LINKER:--wrap=interp_run,--wrap=mir_infer_borrows,--wrap=mir_specialise_releases,--wrap=aot_compile
  LINKER:--wrap=release_define_destroyers,--wrap=ir_runtime)
target_include_directories(ail_planted SYSTEM PRIVATE $<TARGET_PROPERTY:ail_aot,INCLUDE_DIRECTORIES>)

ail_test(diff_faults SOURCES faults_test.c LINKS support)
target_compile_definitions(test_diff_faults PRIVATE AIL_PLANTED="$<TARGET_FILE:ail_planted>")
ail_test(diff_runs SOURCES runs_test.c LINKS support)
ail_test(diff_reports SOURCES reports_test.c LINKS support PkgConfig::JANSSON)
ail_test(diff_timeouts SOURCES timeouts_test.c LINKS ail_differential support)
ail_test(diff_replay SOURCES replay_test.c LINKS support)
target_compile_definitions(test_diff_replay PRIVATE AIL_PLANTED="$<TARGET_FILE:ail_planted>")
