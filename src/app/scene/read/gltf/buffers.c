// Buffers and buffer views, with meshopt compression undone.
#include <meshoptimizer.h>

#include "app/scene/read/gltf/document.h"
#include "app/scene/read/gltf/meshopt.h"
#include "base/parallel.h"

typedef enum { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES } Mode;
typedef enum {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL,
    FILTER_COLOR
} Filter;

typedef struct {
    View packed;
    uint8_t *unpacked;
    size_t count, stride;
    Mode mode;
    Filter filter;
    uint32_t view;
    bool damaged;
} Unpacking;

void *gltf_allocate(Document *document, size_t bytes)
{
    return held_keep(document->reading->held, allocate(bytes, 1));
}

// The later extension holds all of the earlier.
static Item meshopt_of(Item item)
{
    const Item later = item_extension(item, "KHR_meshopt_compression");
    return later.json ? later : item_extension(item, "EXT_meshopt_compression");
}

static View load_uri(Document *document, Item buffer, const char *uri)
{
    Bytes bytes = {0};
    char *path = NULL;
    Error error;
    if (!gltf_read_uri(document->reading, uri, &bytes, &path, &error) ||
        (path && !reading_load(document->reading, path, true, &bytes, &error)))
        item_fail(buffer, "%s", error.text);
    else if (!path)
        held_keep(document->reading->held, bytes.data);
    free(path);
    return (View){.data = bytes.data, .size = bytes.size};
}

// A fallback buffer, which only compressed views refer to, is never loaded and has no data.
static View read_buffer(Document *document, uint32_t index)
{
    const Item buffer = item_top(document->root, "buffers", "buffer", index);
    const char *uri = item_text(buffer, "uri", NULL);
    const uint64_t size = item_integer(buffer, "byteLength", 0);
    if (!item_require(buffer, "byteLength") || item_flag(meshopt_of(buffer), "fallback"))
        return (View){0};
    View bytes = uri          ? load_uri(document, buffer, uri)
                 : index == 0 ? document->binary_chunk
                              : (View){0};
    if (bytes.data && bytes.size < size)
        item_fail(buffer, "it is cut short: it has %zu of its %zu bytes", bytes.size, (size_t)size);
    bytes.size = MIN(bytes.size, size);
    return bytes;
}

static View slice_of_buffer(const Document *document, Item item)
{
    const uint32_t index = item_index(item, "buffer", count_of(document->buffers));
    const uint64_t offset = item_integer(item, "byteOffset", 0);
    const uint64_t size = item_integer(item, "byteLength", 0);
    if (!item_require(item, "buffer") || !item_require(item, "byteLength") || index == NONE)
        return (View){0};
    const View buffer = document->buffers[index];
    if (!buffer.data)
        item_fail(item, "buffer %u is missing: it has no URI and no GLB chunk", index);
    else if (offset + size > buffer.size)
        item_fail(item, "it is out of range: it ends at byte %zu of buffer %u, which has %zu",
                  (size_t)(offset + size), index, buffer.size);
    else
        return (View){.data = buffer.data + offset, .size = size};
    return (View){0};
}

// The decoders rely on these.
static bool can_unpack(const Unpacking *job)
{
    if (job->mode != MODE_ATTRIBUTES)
        return (job->stride == 2 || job->stride == 4) && job->filter == FILTER_NONE &&
               (job->mode != MODE_TRIANGLES || job->count % 3 == 0);
    return job->stride > 0 && job->stride <= 256 && job->stride % 4 == 0 &&
           ((job->filter != FILTER_OCTAHEDRAL && job->filter != FILTER_COLOR) ||
            job->stride <= 8) &&
           (job->filter != FILTER_QUATERNION || job->stride == 8);
}

static View plan_unpacking(Document *document, Item meshopt, Unpacking **jobs)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE",        "OCTAHEDRAL", "QUATERNION",
                                          "EXPONENTIAL", "COLOR",      NULL};
    Unpacking job = {.view = meshopt.index, .packed = slice_of_buffer(document, meshopt)};
    job.count = item_integer(meshopt, "count", 0);
    job.stride = item_integer(meshopt, "byteStride", 0);
    job.mode = (Mode)item_choice(meshopt, "mode", modes);
    job.filter = (Filter)item_choice(meshopt, "filter", filters);
    if (!can_unpack(&job))
        item_fail(meshopt, "its meshopt mode, filter, count and stride do not fit together");
    if (!reading_reserve(document->reading, job.count, job.stride))
        return (View){0};
    job.unpacked = gltf_allocate(document, job.count * job.stride);
    arrput(*jobs, job);
    return (View){.data = job.unpacked, .size = job.count * job.stride};
}

static bool decode(const Unpacking *job)
{
    const View packed = job->packed;
    if (job->mode == MODE_ATTRIBUTES)
        return meshopt_unpack_attributes(job->unpacked, job->count, job->stride, packed.data,
                                         packed.size);
    return (job->mode == MODE_TRIANGLES ? meshopt_decodeIndexBuffer : meshopt_decodeIndexSequence)(
               job->unpacked, job->count, job->stride, packed.data, packed.size) == 0;
}

static void unpack(void *jobs, uint32_t index)
{
    static void (*const filters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp,
        meshopt_unfilter_colors};
    Unpacking *job = (Unpacking *)jobs + index;
    job->damaged = !decode(job);
    if (!job->damaged && filters[job->filter])
        filters[job->filter](job->unpacked, job->count, job->stride);
}

bool gltf_read_views(Document *document)
{
    Reading *reading = document->reading;
    for (uint32_t i = 0; i < gltf_count(document, "buffers") && !reading->failed; i++)
        arrput(document->buffers, read_buffer(document, i));

    Unpacking *jobs = NULL;
    for (uint32_t i = 0; i < gltf_count(document, "bufferViews") && !reading->failed; i++) {
        const Item item = item_top(document->root, "bufferViews", "buffer view", i);
        const Item meshopt = meshopt_of(item);
        View view = meshopt.json ? plan_unpacking(document, meshopt, &jobs)
                                 : slice_of_buffer(document, item);
        view.stride = item_integer(item, "byteStride", 0);
        if (view.stride > 256)
            item_fail(item, "a stride of %zu bytes is more than glTF allows", view.stride);
        arrput(document->views, view);
    }

    if (!reading->failed)
        parallel_for_showing("unpacking buffers", count_of(jobs), unpack, jobs);
    for (uint32_t i = 0; i < count_of(jobs); i++)
        if (jobs[i].damaged)
            reading_fail(reading, "buffer view %u: its meshopt data is damaged", jobs[i].view);
    arrfree(jobs);
    return !reading->failed;
}
