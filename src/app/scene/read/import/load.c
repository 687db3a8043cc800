// Runs assimp over files that we open for it: regular ones, within the limits, less any byte-order
// mark.
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

#include "app/scene/read/import/steps.h"

typedef struct {
    Reading *reading;
    const char *name; // of the main file, without its folder
    Bytes file;
    Error missing; // the first file that was asked for in vain since one was found
} Folder;

typedef struct {
    struct aiFile handle;
    uint8_t *owned;
    Bytes bytes;
    size_t position;
} OpenFile;

static size_t file_read(struct aiFile *handle, char *into, size_t size, size_t count)
{
    OpenFile *file = (OpenFile *)handle;
    count = size > 0 ? MIN(count, (file->bytes.size - file->position) / size) : 0;
    memcpy(into, file->bytes.data + file->position, size * count);
    file->position += size * count;
    return count;
}

static size_t file_position(struct aiFile *handle)
{
    return ((OpenFile *)handle)->position;
}

static size_t file_size(struct aiFile *handle)
{
    return ((OpenFile *)handle)->bytes.size;
}

static enum aiReturn file_seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    OpenFile *file = (OpenFile *)handle;
    offset += origin == aiOrigin_CUR   ? file->position
              : origin == aiOrigin_END ? file->bytes.size
                                       : 0;
    if (offset > file->bytes.size)
        return aiReturn_FAILURE;
    file->position = offset;
    return aiReturn_SUCCESS;
}

static bool load_beside(Folder *folder, const char *name, Bytes *bytes)
{
    char *path = reading_resolve(folder->reading, name);
    Error error;
    const bool found = reading_load(folder->reading, path, bytes, &error);
    if (found || !folder->missing.text[0])
        folder->missing = found ? (Error){0} : error;
    free(path);
    return found;
}

static struct aiFile *file_open(struct aiFileIO *io, const char *name, const char *mode)
{
    Folder *folder = (Folder *)io->UserData;
    Bytes bytes = folder->file;
    const bool is_main = strcmp(name, folder->name) == 0;
    if (mode[0] != 'r' || (!is_main && !load_beside(folder, name, &bytes)))
        return NULL;
    const size_t mark = byte_order_mark_size(bytes.data, bytes.size);
    OpenFile *file = allocate(1, sizeof *file);
    *file = (OpenFile){.handle = {.ReadProc = file_read,
                                  .TellProc = file_position,
                                  .FileSizeProc = file_size,
                                  .SeekProc = file_seek},
                       .owned = is_main ? NULL : bytes.data,
                       .bytes = {bytes.data + mark, bytes.size - mark}};
    return &file->handle;
}

static void file_close(struct aiFileIO *io, struct aiFile *handle)
{
    (void)io;
    free(((OpenFile *)handle)->owned);
    free(handle);
}

const struct aiScene *import_load(Reading *reading, Bytes file)
{
    const char *slash = strrchr(reading->path, '/');
    Folder folder = {.reading = reading, .name = slash ? slash + 1 : reading->path, .file = file};
    struct aiFileIO io = {file_open, file_close, (char *)&folder};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    // Or a file with bones and no meshes gets made-up ones.
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *source =
        aiImportFileExWithProperties(folder.name, aiProcess_Triangulate, &io, properties);
    aiReleasePropertyStore(properties);

    if (!source && strstr(aiGetErrorString(), "bad_alloc"))
        reading_fail(reading, "it needs more memory than a file of its size may have");
    else if (!source)
        reading_fail(reading, "it cannot be read: %s", aiGetErrorString());
    else if (folder.missing.text[0])
        reading_warn(reading, format_text("its materials are left out: %s", folder.missing.text));
    return source;
}
