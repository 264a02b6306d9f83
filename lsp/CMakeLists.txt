ail_folder(lsp USES base frontend driver)
target_compile_definitions(ail_lsp PRIVATE AIL_VERSION="${PROJECT_VERSION}")
