ail_test(fuzz SOURCES fuzz_test.c LINKS support)
ail_test(reduce SOURCES reduce_test.c LINKS support)
add_test(NAME fuzz_batch COMMAND ail fuzz --seed 1 --count 16 -j1)
