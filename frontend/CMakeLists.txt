ail_folder(frontend USES base mir runtime)

# The prelude's files, in the order in which `ail doc` shows them.
foreach(topic types general int float char str list map place set iter option ref io system)
  set(path std/prelude/${topic}.ail)
  ail_embed(ail_frontend prelude_${topic} ${PROJECT_SOURCE_DIR}/${path})
  string(APPEND prelude_rows "PRELUDE_FILE(prelude_${topic}, \"${path}\")\n")
endforeach()
file(CONFIGURE OUTPUT generated/prelude_files.def CONTENT "${prelude_rows}")

# The standard library is every other file of std/.
file(GLOB standard_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/std/*.ail)
foreach(file ${standard_files})
  get_filename_component(name ${file} NAME_WE)
  ail_embed(ail_frontend standard_${name} ${file})
  string(APPEND standard_rows "STANDARD_MODULE(standard_${name}, \"std/${name}\")\n")
endforeach()
file(CONFIGURE OUTPUT generated/standard_modules.def CONTENT "${standard_rows}")
target_include_directories(ail_frontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
