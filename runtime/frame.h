/* The frames of large native functions, which hold the variables that pass between their pieces.
 *
 * The pieces of such a function replace each other on the stack, so a frame lies on the heap. It is no
 * object, and no counter sees it. Frames are limited like a stack, so that endless recursion still runs out
 * of stack.
 */
#ifndef RUNTIME_FRAME_H
#define RUNTIME_FRAME_H

#include "runtime/heap.h"

/* The variables follow this word. */
typedef struct __attribute__((may_alias)) RtFrame {
    struct RtFrame *outer;
} RtFrame;

typedef struct {
    RtFrame *innermost;
    int64_t bytes_left;
} RtFrames;

extern RtFrames rt_frames;

/* `size` includes the link to the outer frame. */
RT_INLINE void rt_push_frame(size_t size) {
    rt_frames.bytes_left -= (int64_t)size;
    if (RT_UNLIKELY(rt_frames.bytes_left < 0)) rt_out_of_stack();
    RtFrame *frame = rt_obtain(size);
    frame->outer = rt_frames.innermost;
    rt_frames.innermost = frame;
}

RT_INLINE RtFrame *rt_innermost_frame(void) {
    return rt_frames.innermost;
}

RT_INLINE void rt_pop_frame(size_t size) {
    RtFrame *frame = rt_frames.innermost;
    rt_frames.innermost = frame->outer;
    rt_frames.bytes_left += (int64_t)size;
    rt_discard(frame, size);
}

#endif
