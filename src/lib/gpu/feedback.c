#include "lib/gpu/feedback.h"

// So that each copy is aligned for any record.
static size_t slot_bytes(size_t bytes)
{
    return (bytes + 63) / 64 * 64;
}

static void make_ring(Feedback *feedback, size_t bytes)
{
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLsizeiptr all = (GLsizeiptr)(FEEDBACK_RING * slot_bytes(bytes));
    feedback_destroy(feedback);
    glCreateBuffers(1, &feedback->name);
    glObjectLabel(GL_BUFFER, feedback->name, -1, "feedback ring");
    glNamedBufferStorage(feedback->name, all, NULL, access | GL_CLIENT_STORAGE_BIT);
    if (buffer_has_storage(feedback->name))
        feedback->mapped = glMapNamedBufferRange(feedback->name, 0, all, access);
    feedback->bytes = feedback->mapped ? bytes : 0;
}

bool feedback_send(Feedback *feedback, Gpu *gpu, Buffer *from)
{
    if (feedback->bytes != from->bytes)
        make_ring(feedback, from->bytes);
    if (!feedback->mapped)
        gl_fail_for_memory(gpu->gl);
    if (!feedback->mapped || feedback->sent - feedback->taken == FEEDBACK_RING)
        return false;
    const size_t slot = feedback->sent++ % FEEDBACK_RING;
    buffer_copy(gpu, from, 0, feedback->bytes, feedback->name, slot * slot_bytes(feedback->bytes));
    glDeleteSync(feedback->fences[slot]);
    feedback->fences[slot] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    return true;
}

const void *feedback_take(Feedback *feedback, bool wait)
{
    if (feedback->taken == feedback->sent)
        return NULL;
    const size_t slot = feedback->taken % FEEDBACK_RING;
    // Without a flush, the fence may never be reached (section 4.1.2).
    while (glClientWaitSync(feedback->fences[slot], wait ? GL_SYNC_FLUSH_COMMANDS_BIT : 0,
                            wait ? 1000000000 : 0) == GL_TIMEOUT_EXPIRED)
        if (!wait)
            return NULL;
    feedback->taken++;
    return feedback->mapped + slot * slot_bytes(feedback->bytes);
}

void feedback_destroy(Feedback *feedback)
{
    for (int i = 0; i < FEEDBACK_RING; i++)
        glDeleteSync(feedback->fences[i]);
    glDeleteBuffers(1, &feedback->name);
    *feedback = (Feedback){0};
}
