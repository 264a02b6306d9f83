file(GLOB sources CONFIGURE_DEPENDS *.c)
ail_test(ownership SOURCES ${sources} ../verifier/texts.c LINKS ail_mir support)
