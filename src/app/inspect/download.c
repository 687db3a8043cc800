#include "app/inspect/download.h"

void download_free(Download *download)
{
    if (download->buffer) // else there may be no context
        glDeleteBuffers(1, &download->buffer);
    if (download->fence)
        glDeleteSync(download->fence);
    *download = (Download){0};
}

void download_reserve(Download *download, size_t bytes)
{
    if (download->buffer && download->capacity >= bytes)
        return;
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    download_free(download);
    download->capacity = MAX(bytes, 1);
    glCreateBuffers(1, &download->buffer);
    glObjectLabel(GL_BUFFER, download->buffer, -1, "download");
    glNamedBufferStorage(download->buffer, (GLsizeiptr)download->capacity, NULL,
                         access | GL_CLIENT_STORAGE_BIT);
    download->data =
        glMapNamedBufferRange(download->buffer, 0, (GLsizeiptr)download->capacity, access);
}

void download_copy(Download *download, Gpu *gpu, Buffer *from, size_t bytes)
{
    download_reserve(download, bytes);
    if (bytes > 0)
        buffer_copy(gpu, from, 0, bytes, download->buffer, 0);
}

void download_start(Download *download, Gpu *gpu, Buffer *from, size_t bytes)
{
    download_copy(download, gpu, from, bytes);
    glDeleteSync(download->fence);
    download->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

const void *download_take(Download *download)
{
    if (!download->fence ||
        glClientWaitSync(download->fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED)
        return NULL;
    glDeleteSync(download->fence);
    download->fence = NULL;
    return download->data;
}
