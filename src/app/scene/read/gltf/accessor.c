// glTF is little-endian, as is every machine that has an OpenGL 4.6 driver. Files do not always
// keep the alignment that they promise, hence memcpy.
#include "app/scene/read/gltf/accessor.h"

#include <string.h>

#include "base/memory.h"

size_t component_size(uint64_t component)
{
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return component - COMPONENT_INT8 < LENGTH(sizes) ? sizes[component - COMPONENT_INT8] : 0;
}

bool component_is_unsigned(Component component)
{
    return component == COMPONENT_UINT8 || component == COMPONENT_UINT16 ||
           component == COMPONENT_UINT32;
}

uint32_t accessor_integer(const Accessor *accessor, uint32_t element, uint32_t component)
{
    const uint8_t *data = accessor->data + element * accessor->stride;
    const size_t size = component_size(accessor->component);
    uint32_t value = 0;
    if (size == 1)
        value = data[component];
    else if (size == 2)
        memcpy(&value, data + component * size, 2);
    else
        memcpy(&value, data + component * size, 4);
    return value;
}

static float decode(const Accessor *accessor, uint32_t bits)
{
    float value = (float)bits, largest = (float)UINT32_MAX;
    switch (accessor->component) {
    case COMPONENT_INT8:
        value = (int8_t)bits, largest = INT8_MAX;
        break;
    case COMPONENT_INT16:
        value = (int16_t)bits, largest = INT16_MAX;
        break;
    case COMPONENT_UINT8:
        largest = UINT8_MAX;
        break;
    case COMPONENT_UINT16:
        largest = UINT16_MAX;
        break;
    default:
        break;
    }
    return accessor->normalized ? MAX(value / largest, -1) : value;
}

void accessor_floats(const Accessor *accessor, uint32_t element, float *values)
{
    for (uint32_t i = 0; accessor->data && i < accessor->width; i++) {
        if (accessor->component == COMPONENT_FLOAT)
            memcpy(&values[i], accessor->data + element * accessor->stride + i * sizeof *values,
                   sizeof *values);
        else
            values[i] = decode(accessor, accessor_integer(accessor, element, i));
    }
}
