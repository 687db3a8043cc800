// Brings what a frame has written into a buffer to the CPU, some frames later and with no stall.
#pragma once

#include "lib/gpu/buffers.h"

enum { FEEDBACK_RING = 8 };

typedef struct {
    GLuint name;
    const uint8_t *mapped;
    size_t bytes; // of each copy
    GLsync fences[FEEDBACK_RING];
    uint64_t sent, taken;
} Feedback;

// Queues a copy of the whole buffer. False, with none, if the ring is full of copies not taken.
bool feedback_send(Feedback *feedback, Gpu *gpu, Buffer *from);

// The oldest copy not yet taken, which lasts until the next is sent. NULL if there is none, or if
// it is not ready and `wait` is false.
const void *feedback_take(Feedback *feedback, bool wait);

void feedback_destroy(Feedback *feedback);
