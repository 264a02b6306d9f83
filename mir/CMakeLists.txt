ail_folder(mir USES base runtime)
