ail_folder(frontend USES base mir runtime)
ail_embed(ail_frontend prelude_text ${PROJECT_SOURCE_DIR}/std/prelude.ail)
