ail_folder(fuzz USES base frontend mir runtime interp aot driver differential)
