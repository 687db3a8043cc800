#include <draco/compression/decode.h>

#include "scene/read/gltf/draco.h"

struct DracoMesh {
    std::unique_ptr<draco::Mesh> mesh;
    std::vector<std::vector<uint8_t>> attributes; // with one element for each point
};

// No exception may reach C. A damaged stream can ask for any amount of memory.
DracoMesh *draco_decode(const uint8_t *data, size_t size)
try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    return result.ok() ? new DracoMesh{std::move(result).value(), {}} : nullptr;
} catch (const std::exception &) {
    return nullptr;
}

void draco_free(DracoMesh *mesh)
{
    delete mesh;
}

Accessor draco_indices(const DracoMesh *mesh)
{
    static_assert(sizeof(draco::Mesh::Face) == 3 * sizeof(uint32_t));
    Accessor indices{};
    if (mesh->mesh->num_faces() > 0)
        indices.data = reinterpret_cast<const uint8_t *>(&mesh->mesh->face(draco::FaceIndex(0)));
    indices.stride = sizeof(uint32_t);
    indices.count = 3 * mesh->mesh->num_faces();
    indices.width = 1;
    indices.component = COMPONENT_UINT32;
    return indices;
}

static bool set_component(draco::DataType type, Accessor *accessor)
{
    static const std::pair<draco::DataType, Component> known[] = {
        {draco::DT_INT8, COMPONENT_INT8},     {draco::DT_UINT8, COMPONENT_UINT8},
        {draco::DT_INT16, COMPONENT_INT16},   {draco::DT_UINT16, COMPONENT_UINT16},
        {draco::DT_UINT32, COMPONENT_UINT32}, {draco::DT_FLOAT32, COMPONENT_FLOAT}};
    for (const auto &[theirs, ours] : known) {
        if (type == theirs) {
            accessor->component = ours;
            return true;
        }
    }
    return false;
}

bool draco_attribute(DracoMesh *mesh, uint32_t id, Accessor *accessor)
try {
    const draco::PointAttribute *attribute = mesh->mesh->GetAttributeByUniqueId(id);
    if (!attribute || static_cast<uint32_t>(attribute->num_components()) != accessor->width ||
        !attribute->buffer() || !set_component(attribute->data_type(), accessor))
        return false;
    const uint32_t count = mesh->mesh->num_points();
    const size_t size = accessor->width * component_size(accessor->component);
    const size_t stored = attribute->buffer()->data_size() / size;
    if (count == 0 ||
        (attribute->is_mapping_identity() ? stored : attribute->indices_map_size()) < count)
        return false;

    std::vector<uint8_t> &bytes = mesh->attributes.emplace_back(count * size);
    for (uint32_t point = 0; point < count; point++) {
        const size_t value = attribute->mapped_index(draco::PointIndex(point)).value();
        if (value >= stored)
            return false;
        memcpy(&bytes[point * size], attribute->buffer()->data() + value * size, size);
    }
    accessor->data = bytes.data();
    accessor->stride = size;
    accessor->count = count;
    return true;
} catch (const std::exception &) {
    return false;
}
