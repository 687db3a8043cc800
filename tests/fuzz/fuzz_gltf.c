// A libFuzzer target. An input is a .gltf, a .glb, or JSON and a binary chunk with a zero byte
// between them: that form keeps the GLB's lengths right while the JSON grows and shrinks.
#include <string.h>

#include "app/scene/read/gltf/gltf.h"
#include "app/scene/read/images.h"
#include "lib/scene/summary.h"
#include "support/gltf_builder.h"
#include "support/scene_flaw.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Bytes file_of(const uint8_t *data, size_t size)
{
    const uint8_t *zero = memchr(data, 0, size);
    if (zero && data[0] == '{')
        return glb_of((const char *)data, (size_t)(zero - data), zero + 1,
                      (size_t)(data + size - zero - 1));
    return (Bytes){memcpy(allocate(size + 1, 1), data, size), size};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Bytes file = file_of(data, size);
    Reading reading = reading_start("no-such-folder/input.gltf", &(ReadOptions){0});
    const bool parsed = gltf_read(&reading, file);
    free(file.data);
    if (parsed == reading.failed)
        abort();
    if (parsed && images_decode(&reading)) {
        if (scene_flaw(&reading.scene))
            abort();
        scene_bounds(&reading.scene);
    }
    reading_free(&reading);
    return 0;
}
