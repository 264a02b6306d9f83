ail_folder(runtime LINKS m)

# One object serves both `ail` and the programs that it compiles, so it takes none of the build's flags.
find_package(dragonbox REQUIRED)
find_package(FastFloat REQUIRED)
set(AIL_DECIMAL_OBJECT ${CMAKE_CURRENT_BINARY_DIR}/decimal.o CACHE INTERNAL "")
add_custom_command(OUTPUT ${AIL_DECIMAL_OBJECT} DEPENDS decimal.cpp decimal.h VERBATIM
  COMMAND ${CMAKE_C_COMPILER} -std=c++17 -O2 -DNDEBUG -fPIE -fvisibility=hidden -fno-exceptions -ffp-contract=off
          -ffunction-sections -fdata-sections -Wall -Wextra
          -isystem $<TARGET_PROPERTY:dragonbox::dragonbox,INTERFACE_INCLUDE_DIRECTORIES>
          -c ${CMAKE_CURRENT_SOURCE_DIR}/decimal.cpp -o ${AIL_DECIMAL_OBJECT})
target_sources(ail_runtime PRIVATE ${AIL_DECIMAL_OBJECT})
add_custom_target(ail_runtime_decimal DEPENDS ${AIL_DECIMAL_OBJECT})
add_dependencies(ail_runtime ail_runtime_decimal)
