// The hierarchy, and what the nodes of the chosen scene show: meshes, instances and cameras.
#include "app/scene/read/gltf/lights.h"

// EXT_mesh_gpu_instancing, by the parts of a Placement.
typedef struct {
    Accessor trs[3];
} Instances;

static Transform instance_at(const void *context, uint32_t index)
{
    const Instances *instances = context;
    Placement placement = PLACEMENT_NEUTRAL;
    for (int property = 0; property < 3; property++)
        accessor_floats(&instances->trs[property], index, placement.of[property]);
    return placement_transform(&placement);
}

static void read_instances(Document *document, Item item, Node *node)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const Item attributes =
        item_object(item_extension(item, "EXT_mesh_gpu_instancing"), "attributes");
    if (json_object_size(attributes.json) == 0)
        return;
    // All attributes have one count, and an application's own may be the only one.
    const char *first = json_object_iter_key(json_object_iter(attributes.json));
    node->instance_count = gltf_accessor(document, attributes, first, 1, 16).count;

    Instances *instances = gltf_allocate(document, sizeof *instances);
    for (int property = 0; property < 3; property++) {
        const uint32_t width = placement_width(property);
        const Accessor accessor =
            gltf_accessor(document, attributes, names[property], width, width);
        if (accessor.data && accessor.count != node->instance_count)
            item_fail(item, "its instance attributes have different counts");
        instances->trs[property] = accessor;
    }
    node->instances = instances;
}

static void read_transform(Item item, Node *node)
{
    Placement *placement = &node->placement;
    double translation[3] = {0};
    item_numbers(item, "translation", placement->of[PLACEMENT_TRANSLATION], 3);
    item_precise_numbers(item, "translation", translation, 3);
    item_numbers(item, "rotation", placement->of[PLACEMENT_ROTATION], 4);
    item_numbers(item, "scale", placement->of[PLACEMENT_SCALE], 3);
    const Transform placed = placement_transform(placement);
    node->local = precise_from(&placed);
    for (int axis = 0; axis < 3; axis++)
        node->local.rows[axis][3] = translation[axis];

    if (item_has(item, "matrix")) {
        double columns[16] = {0};
        item_precise_numbers(item, "matrix", columns, 16);
        for (int i = 0; i < 12; i++)
            node->local.rows[i / 4][i % 4] = columns[i % 4 * 4 + i / 4];
        node_decompose(node);
    }
}

bool gltf_read_nodes(Document *document)
{
    Graph *graph = &document->graph;
    const uint32_t count = gltf_count(document, "nodes");
    if (!reading_reserve(document->reading, count, sizeof(Node)))
        return false;
    graph->instance_at = instance_at;
    arrsetlen(graph->nodes, count);
    for (uint32_t index = 0; index < count; index++)
        graph->nodes[index] = node_empty();

    for (uint32_t index = 0; index < count && !document->reading->failed; index++) {
        const Item item = item_top(document->root, "nodes", "node", index);
        read_transform(item, &graph->nodes[index]);
        const Item children = item_array(item, "children");
        for (uint32_t i = 0; i < item_count(children); i++) {
            const uint32_t child = item_index_at(children, i, "child", count);
            if (child != NONE && graph->nodes[child].parent != NONE)
                item_fail(item,
                          "node %u has a parent already: the nodes must form trees, with no "
                          "cycle",
                          child);
            else if (child != NONE)
                graph->nodes[child].parent = index;
        }
    }
    return !document->reading->failed;
}

// Optimisers move a named node's mesh to a child of it that has no name.
static Name choose_name(Document *document, Item item, uint32_t mesh, Name of_mesh)
{
    if (item_is_named(item))
        return item_name(item);
    if (item_is_named(item_top(document->root, "meshes", "mesh", mesh)))
        return of_mesh;
    const uint32_t parent = document->graph.nodes[item.index].parent;
    const Item above = item_top(document->root, "nodes", "node", parent);
    if (!item_is_named(above))
        return item_name(item);
    Name *shared = &document->graph.nodes[parent].name;
    if (*shared == NO_NAME)
        *shared = item_name(above);
    return *shared;
}

static void show_mesh(Document *document, Item item, uint32_t mesh, Node *node)
{
    node->skin = item_index(item, "skin", count_of(document->graph.skins));
    const PartRange range = gltf_plan_mesh(document, mesh, node->skin != NONE);
    node->name = choose_name(document, item, mesh, range.name);
    read_instances(document, item, node);
    node->first_part = range.first_part;
    node->part_count = node->instance_count > 0 ? range.part_count : 0;
    document->reading->scene.skipped_objects += (uint64_t)range.skipped * node->instance_count;

    if (range.target_count == 0 ||
        !reading_reserve(document->reading, range.target_count, sizeof(Track)))
        return;
    float *rest = allocate(range.target_count, sizeof *rest);
    const Item owner =
        item_has(item, "weights") ? item : item_top(document->root, "meshes", "mesh", mesh);
    item_numbers(owner, "weights", rest, range.target_count);
    for (uint32_t i = 0; i < range.target_count; i++)
        arrput(node->weights, ((Track){.rest = {rest[i]}, .width = 1}));
    free(rest);
}

static Camera read_lens(Item camera)
{
    static const char *const types[] = {"perspective", "orthographic", NULL};
    const uint32_t type = item_choice(camera, "type", types);
    const Item lens = item_object(camera, types[type]);
    const float half_height = type == 0 ? 0 : fabsf(item_number(lens, "ymag", 0));
    const float aspect = type == 0 ? item_number(lens, "aspectRatio", 0)
                                   : fabsf(item_number(lens, "xmag", 0)) / half_height;
    return (Camera){.fov = type == 0 ? item_number(lens, "yfov", 0) : 0,
                    .half_height = half_height,
                    .aspect = isfinite(aspect) && aspect > 0 ? aspect : 0,
                    .near = item_number(lens, "znear", 0),
                    .far = item_number(lens, "zfar", INFINITY)};
}

// Without a default scene, the first. Absent if the file has none.
static Item chosen_scene(const Document *document)
{
    const uint32_t count = gltf_count(document, "scenes");
    const uint32_t wanted = document->reading->options.scene;
    const uint32_t usual = item_index(document->root, "scene", count);
    if (wanted > count)
        reading_fail(document->reading, "there is no scene %u: the file has %u", wanted, count);
    return item_top(document->root, "scenes", "scene",
                    wanted > 0      ? wanted - 1
                    : usual == NONE ? 0
                                    : usual);
}

static bool is_hidden(const Document *document, uint32_t node)
{
    const Item visibility =
        item_extension(item_top(document->root, "nodes", "node", node), "KHR_node_visibility");
    return item_has(visibility, "visible") && !item_flag(visibility, "visible");
}

// A flag for each node. The caller frees them.
static bool *nodes_in_scene(const Document *document)
{
    const Graph *graph = &document->graph;
    bool *shown = allocate(count_of(graph->nodes), sizeof *shown);
    const Item roots = item_array(chosen_scene(document), "nodes");
    for (uint32_t i = 0; i < item_count(roots); i++) {
        const uint32_t root = item_index_at(roots, i, "node", count_of(graph->nodes));
        if (root != NONE)
            shown[root] = true;
    }
    for (uint32_t i = 0; i < count_of(graph->order); i++) {
        const uint32_t index = graph->order[i], parent = graph->nodes[index].parent;
        shown[index] |= parent != NONE && shown[parent];
    }
    return shown;
}

// For each camera, the first channel that zooms it, or NONE. The caller frees them.
static uint32_t *find_zooms(const Graph *graph, uint32_t camera_count)
{
    uint32_t *zooms = indices_unset(camera_count);
    for (uint32_t i = count_of(graph->channels); i-- > 0;)
        if (graph->channels[i].property == PROPERTY_ZOOM)
            zooms[graph->channels[i].node] = i;
    return zooms;
}

bool gltf_show_scene(Document *document)
{
    Graph *graph = &document->graph;
    bool *shown = nodes_in_scene(document);
    bool *hidden = allocate(count_of(graph->nodes), sizeof *hidden); // their cameras still work
    for (uint32_t i = 0; i < count_of(graph->order); i++) {
        const uint32_t index = graph->order[i], parent = graph->nodes[index].parent;
        hidden[index] = document->reading->options.cameras_only || is_hidden(document, index) ||
                        (parent != NONE && hidden[parent]);
    }
    const uint32_t mesh_count = gltf_count(document, "meshes");
    const uint32_t camera_count = gltf_count(document, "cameras");
    uint32_t *zooms = find_zooms(graph, camera_count);
    for (uint32_t index = 0; index < count_of(graph->nodes) && !document->reading->failed;
         index++) {
        const Item item = item_top(document->root, "nodes", "node", index);
        const uint32_t mesh = item_index(item, "mesh", mesh_count);
        const uint32_t camera = item_index(item, "camera", camera_count);
        if (shown[index] && !hidden[index] && mesh != NONE)
            show_mesh(document, item, mesh, &graph->nodes[index]);
        if (shown[index] && !hidden[index])
            gltf_show_light(document, item, index);
        if (shown[index] && camera != NONE) {
            const Camera lens = read_lens(item_top(document->root, "cameras", "camera", camera));
            arrput(graph->cameras, ((NodeCamera){index, lens, zooms[camera]}));
        }
    }
    gltf_expose_lights(document);
    free(zooms);
    free(hidden);
    free(shown);
    return !document->reading->failed;
}
