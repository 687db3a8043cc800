// A typed, strided run of elements, checked to lie inside its buffer.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    COMPONENT_INT8 = 5120,
    COMPONENT_UINT8 = 5121,
    COMPONENT_INT16 = 5122,
    COMPONENT_UINT16 = 5123,
    COMPONENT_UINT32 = 5125,
    COMPONENT_FLOAT = 5126,
} Component;

typedef struct {
    const uint8_t *data; // NULL if there is no accessor
    size_t stride;
    uint32_t count;
    uint32_t width; // components in an element
    Component component;
    bool normalized;
    uint32_t index; // in the file, for messages
} Accessor;

// 0 for a number that is no component type.
size_t component_size(uint64_t component);
bool component_is_unsigned(Component component);

// Writes `width` values, or none if there is no accessor.
void accessor_floats(const Accessor *accessor, uint32_t element, float *values);

// For unsigned components.
uint32_t accessor_integer(const Accessor *accessor, uint32_t element, uint32_t component);
