/* How many jobs are worth running at once. */
#ifndef BASE_PROCESSORS_H
#define BASE_PROCESSORS_H

/* The processors that this process may run on, as `taskset` or a container's cpuset leaves them. */
unsigned usable_processors(void);

#endif
