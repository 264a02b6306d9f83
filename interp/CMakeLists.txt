ail_folder(interp USES base mir runtime LINKS PkgConfig::BOEHM)
# The runtime's inline functions then test no flag for the counters, and reach its globals without the GOT.
target_compile_definitions(ail_interp PRIVATE RT_ALWAYS_COUNTS)
target_compile_options(ail_interp PRIVATE -fdirect-access-external-data)
