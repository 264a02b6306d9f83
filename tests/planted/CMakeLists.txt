add_test(NAME planted_faults_apply COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/plant.cmake)
