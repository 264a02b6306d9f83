/* The start-up suite's program. */
#include <stdio.h>

int main(void) {
    puts("hello, world");
}
