ail_folder(differential USES base frontend mir runtime interp aot driver)
