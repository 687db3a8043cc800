// Checks each accessor against its view, and writes out a sparse one when it is first used.
#include <string.h>

#include "app/scene/read/gltf/document.h"

// What an accessor without a view holds, with a stride of 0.
static const uint8_t zeros[16 * sizeof(float)];

static Component read_component(Item item)
{
    const uint64_t component = item_integer(item, "componentType", 0);
    if (component_size(component) > 0)
        return (Component)component;
    item_fail(item, "%llu is no component type", (unsigned long long)component);
    return COMPONENT_FLOAT;
}

static uint32_t read_count(Item item)
{
    const uint64_t count = item_integer(item, "count", 0);
    if (item_require(item, "count") && count > INT32_MAX)
        item_fail(item, "a count of %llu is past the limit of %d", (unsigned long long)count,
                  INT32_MAX);
    return (uint32_t)MIN(count, INT32_MAX);
}

static size_t element_size(const Accessor *accessor)
{
    return accessor->width * component_size(accessor->component);
}

// Points the accessor at the view that `item` names. Sparse data ignores the view's stride.
static void locate(const Document *document, Item item, bool strided, Accessor *accessor)
{
    const uint32_t index = item_index(item, "bufferView", count_of(document->views));
    const uint64_t offset = item_integer(item, "byteOffset", 0);
    accessor->data = zeros;
    accessor->stride = 0;
    if (index == NONE || accessor->count == 0)
        return;
    const View view = document->views[index];
    const size_t size = element_size(accessor);
    const size_t stride = strided && view.stride > 0 ? view.stride : size;
    const uint64_t end = offset + (accessor->count - 1) * (uint64_t)stride + size;
    if (stride < size) {
        item_fail(item, "its elements of %zu bytes overlap at a stride of %zu", size, stride);
    } else if (end > view.size) {
        item_fail(item, "it is out of range: it ends at byte %zu of buffer view %u, which has %zu",
                  (size_t)end, index, view.size);
    } else {
        accessor->data = view.data + offset;
        accessor->stride = stride;
    }
}

bool gltf_read_accessors(Document *document)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                        "MAT2",   "MAT3", "MAT4", NULL};
    static const uint32_t widths[] = {1, 2, 3, 4, 4, 9, 16};
    for (uint32_t i = 0; i < gltf_count(document, "accessors") && !document->reading->failed; i++) {
        const Item item = item_top(document->root, "accessors", "accessor", i);
        item_require(item, "type");
        Accessor accessor = {.index = i, .count = read_count(item)};
        accessor.width = widths[item_choice(item, "type", types)];
        accessor.component = read_component(item);
        accessor.normalized = item_flag(item, "normalized");
        locate(document, item, true, &accessor);
        arrput(document->accessors, accessor);
    }
    return !document->reading->failed;
}

static void apply_sparse(Document *document, Item sparse, Accessor *accessor)
{
    const Item index_item = item_object(sparse, "indices");
    const Item value_item = item_object(sparse, "values");
    Accessor values = *accessor, indices = {.width = 1, .component = read_component(index_item)};
    values.count = indices.count = read_count(sparse);
    item_require(index_item, "bufferView");
    item_require(value_item, "bufferView");
    locate(document, index_item, false, &indices);
    locate(document, value_item, false, &values);
    if (!component_is_unsigned(indices.component) || indices.count > accessor->count)
        item_fail(sparse, "its sparse indices are too many, or not unsigned integers");
    const size_t size = element_size(accessor);
    if (!reading_reserve(document->reading, accessor->count, size))
        return;

    uint8_t *dense = gltf_allocate(document, accessor->count * size);
    for (size_t i = 0; i < accessor->count && accessor->stride > 0; i++)
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    for (uint32_t i = 0; i < indices.count; i++) {
        const uint32_t index = accessor_integer(&indices, i, 0);
        if (index >= accessor->count) {
            item_fail(sparse, "sparse index %u is out of range: there are %u elements", index,
                      accessor->count);
            return;
        }
        memcpy(dense + index * size, values.data + i * size, size);
    }
    accessor->data = dense;
    accessor->stride = size;
}

Accessor gltf_accessor(Document *document, Item item, const char *key, uint32_t least,
                       uint32_t most)
{
    const uint32_t index = item_index(item, key, count_of(document->accessors));
    if (index == NONE)
        return (Accessor){0};
    Accessor *accessor = &document->accessors[index];
    if (accessor->width < least || accessor->width > most) {
        item_fail(item, "accessor %u is of the wrong type for %s", index, key);
        return (Accessor){0};
    }
    const Item source = item_top(document->root, "accessors", "accessor", index);
    if (item_has(source, "sparse")) {
        apply_sparse(document, item_object(source, "sparse"), accessor);
        json_object_del(source.json, "sparse"); // it is dense from now on
    }
    return *accessor;
}
