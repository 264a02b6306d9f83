# Plants each fault of faults.cmake in a copy of the sources, and has that copy's `ail fuzz` find and reduce it.
#
#     cmake -DSCRATCH=DIR [-DONLY=REGEX] [-DSEED=S] -P tests/planted/plant.cmake
#
# Without SCRATCH it only checks that each fault still fits the sources.
cmake_minimum_required(VERSION 3.20)

set(most_seconds 120)
set(most_lines 25)
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
if(NOT DEFINED SEED)
  set(SEED 1)
endif()

function(quietly)
  execute_process(COMMAND ${ARGN} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(hunt name)
  quietly(${CMAKE_COMMAND} --build ${SCRATCH}/build --target ail --parallel 2)
  execute_process(COMMAND ${SCRATCH}/build/ail fuzz --seed ${SEED} --time ${most_seconds} --max-failures 1
                          --out ${SCRATCH}/found/${name}
                  OUTPUT_VARIABLE report ERROR_QUIET)
  if(NOT report MATCHES "FAIL [^\n]*\\.ail': ([^\n]*).*reduced to ([0-9]+) lines.*\n([0-9]+) programs in ([0-9.]+) s")
    message(SEND_ERROR "${name} was not found")
    return()
  endif()
  message(STATUS "${name}: program ${CMAKE_MATCH_3}, ${CMAKE_MATCH_4} s, ${CMAKE_MATCH_2} lines; ${CMAKE_MATCH_1}")
  if(CMAKE_MATCH_2 GREATER most_lines)
    message(SEND_ERROR "${name} was not reduced to ${most_lines} lines")
  endif()
endfunction()

function(fault name file right wrong)
  if(ARGN)
    set(most_lines ${ARGN})
  endif()
  file(READ ${root}/${file} text)
  string(FIND "${text}" "${right}" first)
  string(FIND "${text}" "${right}" last REVERSE)
  if(first EQUAL -1 OR NOT first EQUAL last)
    message(SEND_ERROR "${name}: ${file} must hold this exactly once: ${right}")
  elseif(SCRATCH AND name MATCHES "${ONLY}")
    string(REPLACE "${right}" "${wrong}" faulty "${text}")
    file(WRITE ${SCRATCH}/source/${file} "${faulty}")
    hunt(${name})
    file(WRITE ${SCRATCH}/source/${file} "${text}")
  endif()
endfunction()

if(SCRATCH)
  get_filename_component(SCRATCH ${SCRATCH} ABSOLUTE)
  if(EXISTS ${SCRATCH})
    message(FATAL_ERROR "${SCRATCH} exists already; SCRATCH must name a new folder")
  endif()
  file(GLOB parts ${root}/*)
  list(FILTER parts EXCLUDE REGEX "/(\\.git|build[^/]*)$")
  file(COPY ${parts} DESTINATION ${SCRATCH}/source)
  quietly(${CMAKE_COMMAND} -S ${SCRATCH}/source -B ${SCRATCH}/build -DBUILD_TESTING=OFF)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/faults.cmake)
