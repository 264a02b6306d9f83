file(GLOB sources CONFIGURE_DEPENDS *.c)
ail_test(frontend SOURCES ${sources} LINKS ail_frontend)
