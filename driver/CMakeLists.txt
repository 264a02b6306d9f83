ail_folder(driver USES base frontend mir runtime aot)
