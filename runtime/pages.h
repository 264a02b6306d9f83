/* Memory straight from the kernel. Huge pages save most of a large heap's page faults and TLB misses. */
#ifndef RUNTIME_PAGES_H
#define RUNTIME_PAGES_H

#include <stddef.h>

enum { RT_HUGE_PAGE_BYTES = 2 << 20 };

/* In small pages, unless the system prefers huge ones. If the kernel refuses, the program is out of memory.
 */
void *rt_obtain_small_pages(size_t size);

/* Each rounds its sizes up to whole huge pages. If the kernel refuses, the program is out of memory. */
void *rt_obtain_pages(size_t size);
void *rt_resize_pages(void *memory, size_t old_size, size_t new_size);
void rt_discard_pages(void *memory, size_t size);

#endif
