// A libFuzzer target for KTX2 and DDS files, and for the decoders of the blocks in them.
#include "app/scene/read/texture_files/texture_file.h"
#include "base/memory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Span bytes = {data, size};
    TextureFile file;
    Image image;
    Error error = {""};
    if (!is_dds(bytes) && !is_ktx2(bytes))
        return 0;
    if (!(is_dds(bytes) ? dds_read : ktx2_read)(bytes, &file, &error) ||
        !texture_file_decode(&file, &image, &error)) {
        if (!error.text[0])
            abort();
        return 0;
    }
    if (image_bytes(&image) > texture_file_decoded_bytes(&file) ||
        image.mipmaps > image_most_mipmaps(&image))
        abort();
    free(image_to_rgba(&image, size % 2).pixels);
    free(image.pixels);
    return 0;
}
