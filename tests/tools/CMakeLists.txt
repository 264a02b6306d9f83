foreach(name check fmt doc lsp)
  ail_test(${name} SOURCES ${name}.c LINKS support ail_frontend PkgConfig::JANSSON)
endforeach()
