#include "app/scene/environment.h"

#include <stb/stb_image.h>
#include <string.h>

#include "base/memory.h"
#include "base/os.h"

enum { MOST_BYTES = 5 * PANORAMA_MOST_WIDTH * PANORAMA_MOST_HEIGHT };
enum { LONGEST_RUN = 127, BYTES_PER_RUN = 8 }; // of pixels, in the format's compression

// stb_image takes zeros for what a file lacks, and those are runs of no pixels, which it reads for
// ever. So it reads through this, which notices the end and goes on with long runs.
typedef struct {
    Bytes file;
    size_t at;
    bool ended_early;
} Stream;

static int read_bytes(void *context, char *data, int size)
{
    Stream *stream = context;
    const size_t count = MIN((size_t)size, stream->file.size - stream->at);
    memcpy(data, stream->file.data + stream->at, count);
    stream->at += count;
    if (count > 0 || size == 0)
        return (int)count;
    stream->ended_early = true;
    memset(data, 0xff, (size_t)size);
    return size;
}

static int is_at_end(void *context)
{
    const Stream *stream = context;
    return stream->at == stream->file.size;
}

static bool decode(Bytes file, Panorama *panorama, Error *error)
{
    int width = 0, height = 0;
    if (!stbi_is_hdr_from_memory(file.data, (int)file.size))
        return failure(error, "it is not a Radiance .hdr image");
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, NULL) || width < 1 ||
        height < 1)
        return failure(error, "its header is damaged, or is not for RGBE rows from the top down");
    if (width > PANORAMA_MOST_WIDTH || height > PANORAMA_MOST_HEIGHT)
        return failure(error, "it is %dx%d pixels, and the limit is %dx%d", width, height,
                       PANORAMA_MOST_WIDTH, PANORAMA_MOST_HEIGHT);

    Stream stream = {.file = file};
    stream.ended_early = file.size / (size_t)height < (size_t)width / LONGEST_RUN * BYTES_PER_RUN;
    const stbi_io_callbacks callbacks = {.read = read_bytes, .eof = is_at_end};
    float *pixels = stream.ended_early
                        ? NULL
                        : stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, NULL, 3);
    if (!pixels || stream.ended_early) {
        free(pixels);
        return failure(error, stream.ended_early ? "it ends before its last pixel"
                                                 : "its pixels are damaged");
    }
    *panorama = (Panorama){(uint32_t)width, (uint32_t)height, pixels};
    return true;
}

bool environment_read(const char *path, Panorama *panorama, Error *error)
{
    Bytes file;
    if (!os_read_file(path, MOST_BYTES, &file, error))
        return false;
    const bool ok = decode(file, panorama, error) || failure_in(error, "%s", path);
    free(file.data);
    return ok;
}
