#include "lib/gpu/uploads.h"

enum { SMALLEST_BLOCK = 1 << 22, KEPT_BLOCKS = 2, MOST_IDLE_FLUSHES = 240 };

struct StagingBlock {
    GLuint name;
    uint8_t *mapped;
    size_t bytes, used;
    GLsync fence; // while the GPU may read it
    uint32_t idle_flushes;
};

struct PendingCopy {
    GLuint from;
    Buffer *to;
    size_t from_offset, to_offset, bytes;
};

static bool is_free(StagingBlock *block)
{
    if (block->fence && glClientWaitSync(block->fence, 0, 0) != GL_TIMEOUT_EXPIRED) {
        glDeleteSync(block->fence);
        block->fence = NULL;
    }
    return !block->fence && block->used == 0;
}

static void release(const StagingBlock *block, Gpu *gpu)
{
    glDeleteSync(block->fence);
    glDeleteBuffers(1, &block->name);
    gpu->bytes -= block->bytes;
}

static bool add_block(Uploads *uploads, Gpu *gpu, size_t bytes)
{
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    reserve_more(uploads->blocks, 1);
    StagingBlock block = {.bytes = MAX(bytes + bytes / 8, SMALLEST_BLOCK)};
    gpu->bytes += block.bytes;
    glCreateBuffers(1, &block.name);
    glObjectLabel(GL_BUFFER, block.name, -1, "staging memory");
    glNamedBufferStorage(block.name, (GLsizeiptr)block.bytes, NULL, access | GL_CLIENT_STORAGE_BIT);
    if (buffer_has_storage(block.name))
        block.mapped = glMapNamedBufferRange(block.name, 0, (GLsizeiptr)block.bytes, access);
    if (block.mapped) {
        arrput(uploads->blocks, block);
        return true;
    }
    release(&block, gpu);
    gl_fail_for_memory(gpu->gl);
    return false;
}

void *uploads_reserve(Uploads *uploads, Gpu *gpu, size_t bytes)
{
    reserve_more(uploads->copies, UPLOADS_A_RESERVE);
    StagingBlock *block = uploads->current ? &uploads->blocks[uploads->current - 1] : NULL;
    if (block && block->bytes - block->used >= bytes)
        return block->mapped + block->used;

    uint32_t index = 0;
    while (index < count_of(uploads->blocks) &&
           !(uploads->blocks[index].bytes >= bytes && is_free(&uploads->blocks[index])))
        index++;
    if (index == count_of(uploads->blocks) && !add_block(uploads, gpu, bytes))
        return NULL;
    uploads->current = index + 1;
    return uploads->blocks[index].mapped;
}

void uploads_commit(Uploads *uploads, Buffer *to, size_t offset, size_t bytes)
{
    if (bytes == 0)
        return;
    StagingBlock *block = &uploads->blocks[uploads->current - 1];
    PendingCopy *last = count_of(uploads->copies) > 0 ? &arrlast(uploads->copies) : NULL;
    if (last && last->to == to && last->from == block->name &&
        last->to_offset + last->bytes == offset)
        last->bytes += bytes;
    else
        arrput(uploads->copies, ((PendingCopy){block->name, to, block->used, offset, bytes}));
    block->used += bytes;
}

void uploads_flush(Uploads *uploads, Gpu *gpu)
{
    for (uint32_t i = 0; i < count_of(uploads->copies); i++) {
        const PendingCopy *copy = &uploads->copies[i];
        buffer_copy_from(gpu, copy->to, copy->to_offset, copy->bytes, copy->from,
                         copy->from_offset);
    }
    arrsetlen(uploads->copies, 0);
    uploads->current = 0;
    for (uint32_t i = count_of(uploads->blocks); i-- > 0;) {
        StagingBlock *block = &uploads->blocks[i];
        if (block->used > 0) {
            block->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
            block->used = block->idle_flushes = 0;
        } else if (i >= KEPT_BLOCKS && ++block->idle_flushes > MOST_IDLE_FLUSHES) {
            release(block, gpu);
            arrdelswap(uploads->blocks, i);
        }
    }
}

void uploads_destroy(Uploads *uploads, Gpu *gpu)
{
    for (uint32_t i = 0; i < count_of(uploads->blocks); i++)
        release(&uploads->blocks[i], gpu);
    arrfree(uploads->blocks);
    arrfree(uploads->copies);
}
