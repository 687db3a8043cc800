#include "base/bytes.h"

#include <string.h>

void bytes_put(uint8_t **out, const void *data, size_t size)
{
    if (size > 0)
        memcpy(arraddnptr(*out, size), data, size);
}

void bytes_put_array(uint8_t **out, const void *array, size_t size)
{
    const uint64_t stored_size = size;
    PUT_VALUE(out, stored_size);
    bytes_put(out, array, size);
}

void bytes_take(ByteReader *reader, void *data, size_t size)
{
    reader->failed |= size > reader->left;
    if (reader->failed) {
        memset(data, 0, size);
        return;
    }
    memcpy(data, reader->next, size);
    reader->next += size;
    reader->left -= size;
}

void *bytes_take_array(ByteReader *reader, size_t element_size)
{
    uint64_t size;
    TAKE_VALUE(reader, size);
    const uint64_t count = size / element_size;
    reader->failed |= size > reader->left || size % element_size != 0 || count > UINT32_MAX;
    if (reader->failed || count == 0)
        return NULL;
    void *array = stbds_arrgrowf(NULL, element_size, count, 0);
    stbds_header(array)->length = count;
    bytes_take(reader, array, size);
    return array;
}
