ail_folder(runtime LINKS m)
