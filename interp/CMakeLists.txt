# libffi is linked statically, because each shared library makes `ail` start later.
find_library(AIL_FFI_LIBRARY NAMES libffi_pic.a libffi.a REQUIRED)
ail_folder(interp USES base mir runtime LINKS PkgConfig::BOEHM ${AIL_FFI_LIBRARY})
# The runtime's inline functions then test no option, and reach its globals without the GOT.
file(GLOB fast CONFIGURE_DEPENDS fast/*.c)
file(GLOB walk CONFIGURE_DEPENDS walk/*.c)
set_source_files_properties(${fast} PROPERTIES COMPILE_DEFINITIONS RT_COUNTED_HEAP=RT_POOLED)
set_source_files_properties(${walk} PROPERTIES COMPILE_DEFINITIONS RT_COUNTED_HEAP=RT_WATCHED)
target_compile_options(ail_interp PRIVATE -fdirect-access-external-data)
