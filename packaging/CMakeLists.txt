# `ail` embeds the prelude and the runtime, so the installed tree can be moved anywhere.
include(GNUInstallDirs)

add_custom_command(OUTPUT ail.1
  COMMAND ${CMAKE_COMMAND} -DAIL=$<TARGET_FILE:ail> -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/ail.1 -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake
  DEPENDS ail ail.1.in manual.cmake VERBATIM)
add_custom_target(manual ALL DEPENDS ail.1)

install(TARGETS ail)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ail.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ail.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ail)
install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC)
# gdb trusts what is in its own auto-load folder. The copy is for an `ail` that runs from the build folder.
install(FILES gdb/ail.py DESTINATION share/gdb/auto-load)
configure_file(gdb/ail.py gdb/ail.py COPYONLY)
include(highlighting.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The AILang project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "AILang interpreter, native compiler and differential tester")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "AILang is a strict, statically typed language with exact reference counting.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps sees neither libLLVM, which is loaded on demand, nor clang, which links.
string(REGEX MATCH "^[0-9]+" llvm ${CMAKE_C_COMPILER_VERSION})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${llvm}, clang-${llvm}, libclang-rt-${llvm}-dev")
# libffi is inside `ail`. The examples and the manual call these two.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libsqlite3-dev, zlib1g-dev")
include(CPack)
