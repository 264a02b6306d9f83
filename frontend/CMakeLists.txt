ail_folder(frontend USES base mir runtime)

# The prelude's files, in the order in which `ail doc` shows them.
foreach(topic types general int float char str list map place set iter option ref io)
  set(path std/prelude/${topic}.ail)
  ail_embed(ail_frontend prelude_${topic} ${PROJECT_SOURCE_DIR}/${path})
  string(APPEND prelude_rows "PRELUDE_FILE(prelude_${topic}, \"${path}\")\n")
endforeach()
file(CONFIGURE OUTPUT generated/prelude_files.def CONTENT "${prelude_rows}")
target_include_directories(ail_frontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
