# Writes the man page, with a section for each command made from its --help.
# Run with -P, and with AIL, VERSION and OUTPUT defined.
execute_process(COMMAND ${AIL} --help OUTPUT_VARIABLE overview COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n  [a-z]+  " names "${overview}")

set(COMMANDS "")
foreach(name ${names})
  string(STRIP "${name}" name)
  execute_process(COMMAND ${AIL} ${name} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "^Usage:\n  ([^\n]*)\n\n([^\n]*)\n" ".SS \\1\n\\2." help "${help}")
  string(REGEX REPLACE "\n+[A-Za-z ]*Options:" "" help "${help}")
  string(REGEX REPLACE "\n  -h, --help[^\n]*" "" help "${help}")
  string(REGEX REPLACE "\n  ((-., )?--[^ ]*) +" "\n.TP\n.B \\1\n" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(APPEND COMMANDS "${help}")
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/ail.1.in ${OUTPUT} @ONLY)
