#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "app/scene/read/gltf/draco.h"

struct DracoMesh {
    std::unique_ptr<draco::Mesh> mesh;
    std::vector<std::vector<uint8_t>> attributes; // with one element for each point
};

// Both codecs of version 2.2, which the extension fixes, start with a vertex and a face count.
static bool read_counts(draco::DecoderBuffer buffer, uint32_t counts[2])
{
    draco::DracoHeader header;
    draco::GeometryMetadata metadata;
    uint8_t traversal;
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.version_major != 2 || header.version_minor != 2)
        return false;
    return (!(header.flags & METADATA_FLAG_MASK) ||
            draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) &&
           (header.encoder_method != draco::MESH_EDGEBREAKER_ENCODING ||
            buffer.Decode(&traversal)) &&
           draco::DecodeVarint(&counts[0], &buffer) && draco::DecodeVarint(&counts[1], &buffer);
}

// No exception may reach C. A damaged stream can ask for any amount of memory.
DracoMesh *draco_decode(const uint8_t *data, size_t size, uint64_t most)
try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    uint32_t counts[2];
    if (read_counts(buffer, counts) && std::max(counts[0], counts[1]) > most)
        return nullptr;
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok() || std::max(result.value()->num_points(), result.value()->num_faces()) > most)
        return nullptr;
    return new DracoMesh{std::move(result).value(), {}};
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
