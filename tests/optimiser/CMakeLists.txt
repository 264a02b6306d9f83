file(GLOB sources CONFIGURE_DEPENDS *.c)
ail_test(optimiser SOURCES ${sources} ../ownership/passes.c ../verifier/texts.c LINKS ail_mir support)
add_dependencies(test_optimiser ail)
