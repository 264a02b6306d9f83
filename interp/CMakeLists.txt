ail_folder(interp USES base mir runtime LINKS PkgConfig::BOEHM)
