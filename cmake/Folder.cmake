# ail_folder(NAME [USES folder...] [LINKS library...])
#
# Builds the calling folder as the library ail_NAME. Its include path holds links to itself and to the
# folders that it USES and nothing else, so an include that crosses the layering does not compile.
function(ail_folder name)
  cmake_parse_arguments(FOLDER "" "" "USES;LINKS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(ail_${name} STATIC ${sources})

  set(visible ${CMAKE_CURRENT_BINARY_DIR}/visible)
  file(MAKE_DIRECTORY ${visible})
  foreach(folder ${name} ${FOLDER_USES})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${visible}/${folder} SYMBOLIC)
  endforeach()
  target_include_directories(ail_${name} PRIVATE ${visible})

  list(TRANSFORM FOLDER_USES PREPEND ail_)
  target_link_libraries(ail_${name} PUBLIC ${FOLDER_USES} ${FOLDER_LINKS})
endfunction()

# ail_embed(TARGET SYMBOL FILE)
#
# Gives TARGET `const char SYMBOL[]`, the bytes of FILE and a NUL, and `const size_t SYMBOL_size`.
function(ail_embed target symbol path)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embed.c.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${path})
  target_sources(${target} PRIVATE ${source})
endfunction()
