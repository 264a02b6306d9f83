ail_folder(mir USES base runtime)

# Here not even a `default` may stand in for the cases that a switch leaves out.
target_compile_options(ail_mir PRIVATE -Werror=switch-enum)
