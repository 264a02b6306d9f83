/* A stack deep enough for phases that recurse over the deepest program we accept. */
#ifndef BASE_STACK_H
#define BASE_STACK_H

/* Calls `work(context)` and waits for it. The outermost call starts a thread; calls inside it are free. */
void run_on_large_stack(void (*work)(void *context), void *context);

#endif
