file(GLOB sources CONFIGURE_DEPENDS *.c)
ail_test(verifier SOURCES ${sources} LINKS ail_cli support)
