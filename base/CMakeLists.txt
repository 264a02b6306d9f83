ail_folder(base LINKS PkgConfig::GLIB PkgConfig::JANSSON)
