// Checks each primitive and counts it against the limits, before decode.c decodes any.
#include "app/scene/read/gltf/document.h"

#define DRACO "KHR_draco_mesh_compression"

static const struct {
    const char *name;
    uint32_t least, most; // components
} attribute_kinds[ATTRIBUTE_SKIN] = {
    {"POSITION", 3, 3},   {"NORMAL", 3, 3},     {"TANGENT", 3, 4},
    {"TEXCOORD_0", 2, 2}, {"TEXCOORD_1", 2, 2}, {"COLOR_0", 3, 4},
};

static void add_attribute(Document *document, Item item, const char *name, uint32_t least,
                          uint32_t most, Primitive *primitive)
{
    const Item draco_ids = item_object(item_extension(item, DRACO), "attributes");
    arrput(primitive->attributes,
           gltf_accessor(document, item_object(item, "attributes"), name, least, most));
    arrput(primitive->draco_ids, item_index(draco_ids, name, NONE));
}

// False if the primitive has no such set.
static bool add_skin_set(Document *document, Item item, uint32_t set, Primitive *primitive)
{
    const Item attributes = item_object(item, "attributes");
    char joints[32], weights[32];
    snprintf(joints, sizeof joints, "JOINTS_%u", set);
    snprintf(weights, sizeof weights, "WEIGHTS_%u", set);
    if (item_has(attributes, joints) != item_has(attributes, weights))
        return refuse_item(item, "%s and %s must come together", joints, weights);
    if (!item_has(attributes, joints))
        return false;
    add_attribute(document, item, joints, 4, 4, primitive);
    add_attribute(document, item, weights, 4, 4, primitive);
    return true;
}

static void read_attributes(Document *document, Item item, bool skinned, Primitive *primitive)
{
    for (int i = 0; i < ATTRIBUTE_SKIN; i++)
        add_attribute(document, item, attribute_kinds[i].name, attribute_kinds[i].least,
                      attribute_kinds[i].most, primitive);
    for (uint32_t set = 0; skinned && add_skin_set(document, item, set, primitive);)
        set++;

    const Item draco = item_extension(item, DRACO);
    const uint32_t view = item_index(draco, "bufferView", count_of(document->views));
    if (draco.json && item_require(draco, "bufferView") && view != NONE)
        primitive->draco = document->views[view];
}

static Target *read_targets(Document *document, Item item)
{
    const Item array = item_array(item, "targets");
    if (item_count(array) > LIMIT_MORPH_TARGETS)
        item_fail(item, "it is past the limit of %d morph targets", LIMIT_MORPH_TARGETS);
    Target *targets = NULL;
    for (uint32_t i = 0; i < item_count(array) && !item.reading->failed; i++) {
        Target target = {.position = gltf_accessor(document, item_at(array, i), "POSITION", 3, 3)};
        target.normal = gltf_accessor(document, item_at(array, i), "NORMAL", 3, 3);
        target.tangent = gltf_accessor(document, item_at(array, i), "TANGENT", 3, 4);
        arrput(targets, target);
    }
    return targets;
}

static void reserve(Reading *reading, const Primitive *primitive)
{
    const uint64_t triangles = primitive_triangle_count(primitive);
    uint64_t vertices = primitive->attributes[ATTRIBUTE_POSITION].count;
    if (!primitive->draco.data && primitive->indices.data)
        vertices = MIN(vertices, primitive->indices.count);
    reading_reserve_mesh(reading, vertices, triangles);
    reading_reserve(reading, vertices,
                    count_of(primitive->targets) * sizeof(MorphDelta) +
                        primitive_influence_count(primitive) * sizeof(Influence));
}

// Primitives that differ only in their material share a mesh. A new mesh takes the primitive.
static uint32_t mesh_for(Document *document, Item item, bool skinned, Primitive *primitive)
{
    json_t *geometry = json_copy(item.json);
    json_object_del(geometry, "material");
    json_object_del(geometry, "extras");
    json_object_set_new(geometry, "skinned", json_boolean(skinned));
    char *key = json_dumps(geometry, JSON_COMPACT);
    json_decref(geometry);
    if (!key) {
        item_fail(item, "it does not fit in memory");
        return 0;
    }

    if (shgeti(document->mesh_of_geometry, key) < 0) {
        primitive->targets = read_targets(document, item);
        reserve(document->reading, primitive);
        shput(document->mesh_of_geometry, key, count_of(document->primitives));
        arrput(document->primitives, *primitive);
        *primitive = (Primitive){0};
    }
    const uint32_t mesh = shget(document->mesh_of_geometry, key);
    free(key);
    return mesh;
}

static void plan_primitive(Document *document, Item item, uint32_t index, bool skinned,
                           PartRange *range)
{
    const uint64_t mode = item_integer(item, "mode", TRIANGLE_LIST);
    const uint32_t target_count = item_count(item_array(item, "targets"));
    if (target_count > 0 && range->target_count > 0 && target_count != range->target_count)
        item_fail(item, "its primitives have different numbers of morph targets");
    range->target_count = MAX(range->target_count, target_count);
    if (mode > TRIANGLE_FAN)
        item_fail(item, "%llu is no primitive mode", (unsigned long long)mode);
    if (mode < TRIANGLE_LIST || mode > TRIANGLE_FAN) {
        range->skipped++;
        return;
    }

    Primitive primitive = {.topology = (Topology)mode, .mesh = item.index, .index = index};
    item_require(item, "attributes");
    read_attributes(document, item, skinned, &primitive);
    primitive.indices = gltf_accessor(document, item, "indices", 1, 1);
    if (primitive.indices.data && !component_is_unsigned(primitive.indices.component))
        item_fail(item, "its indices are not unsigned integers");
    if (!document->reading->failed && primitive.attributes[ATTRIBUTE_POSITION].data &&
        primitive_triangle_count(&primitive) > 0) {
        const uint32_t new_mesh = count_of(document->primitives);
        Part part = {.mesh = mesh_for(document, item, skinned, &primitive),
                     .mesh_name = range->name};
        if (part.mesh == new_mesh)
            name_mesh(&document->reading->scene.names, part.mesh, range->name);
        part.material = gltf_material(document, item);
        arrput(document->graph.parts, part);
        range->part_count++;
    }
    primitive_free(&primitive);
}

PartRange gltf_plan_mesh(Document *document, uint32_t mesh, bool skinned)
{
    PartRange *range = &document->parts_of[2 * mesh + skinned];
    if (!range->planned) {
        const Item item = item_top(document->root, "meshes", "mesh", mesh);
        *range = (PartRange){.planned = true,
                             .first_part = count_of(document->graph.parts),
                             .name = item_name(item)};
        const Item primitives = item_array(item, "primitives");
        for (uint32_t i = 0; i < item_count(primitives) && !document->reading->failed; i++)
            plan_primitive(document, item_at(primitives, i), i, skinned, range);
    }
    return *range;
}
