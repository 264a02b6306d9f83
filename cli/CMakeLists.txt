ail_folder(cli USES base frontend mir runtime interp aot driver differential fuzz lsp)
target_compile_definitions(ail_cli PRIVATE AIL_VERSION="${PROJECT_VERSION}")

# `ail doc` quotes these pages.
foreach(page language errors)
  ail_embed(ail_cli manual_${page} ${PROJECT_SOURCE_DIR}/docs/${page}.md)
endforeach()

add_executable(ail $<TARGET_OBJECTS:ail_cli>)
target_link_libraries(ail PRIVATE ail_cli)
set_target_properties(ail PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
