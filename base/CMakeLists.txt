ail_folder(base USES runtime LINKS PkgConfig::GLIB PkgConfig::JANSSON)
