ail_test(runtime SOURCES fixture.c str_test.c float_test.c collection_test.c map_test.c file_test.c save_test.c LINKS ail_runtime support)
