// Skins, and the tracks of the animations that play.
#include <string.h>

#include "app/scene/read/gltf/document.h"
#include "app/scene/read/vertex.h"

static void read_skin(Document *document, Item item, Skin *skin)
{
    const Item joints = item_array(item, "joints");
    const uint32_t count = item_count(joints);
    const Accessor matrices = gltf_accessor(document, item, "inverseBindMatrices", 16, 16);
    if (count == 0 || count >= LIMIT_JOINTS)
        item_fail(item, "it has %u joints; the limits are 1 and %d", count, LIMIT_JOINTS - 1);
    if (matrices.data && matrices.count < count)
        item_fail(item, "it has %u inverse bind matrices for %u joints", matrices.count, count);

    for (uint32_t i = 0; i < count && !document->reading->failed; i++) {
        float numbers[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
        mat4s matrix;
        accessor_floats(&matrices, i, numbers);
        memcpy(&matrix, numbers, sizeof numbers);
        arrput(skin->joints, item_index_at(joints, i, "node", count_of(document->graph.nodes)));
        arrput(skin->inverse_binds, transform_from_matrix(matrix));
    }
}

bool gltf_read_skins(Document *document)
{
    for (uint32_t i = 0; i < gltf_count(document, "skins") && !document->reading->failed; i++) {
        Skin skin = {0};
        read_skin(document, item_top(document->root, "skins", "skin", i), &skin);
        arrput(document->graph.skins, skin);
    }
    return !document->reading->failed;
}

static const char *const paths[NODE_PROPERTIES] = {"translation", "rotation", "scale", "weights"};

// Reads a JSON pointer's index, and moves past it. NONE if there is none.
static uint32_t take_index(const char **text)
{
    const size_t digits = strspn(*text, "0123456789");
    const char *start = *text;
    *text += digits;
    return digits == 0 || digits > 9 ? NONE : (uint32_t)strtoul(start, NULL, 10);
}

// KHR_animation_pointer: /nodes/N/PATH, /nodes/N/weights/M, or a camera's vertical size.
static bool read_pointer(const char *pointer, Channel *channel)
{
    if (strncmp(pointer, "/cameras/", strlen("/cameras/")) == 0) {
        pointer += strlen("/cameras/");
        channel->node = take_index(&pointer);
        channel->property = PROPERTY_ZOOM;
        return strcmp(pointer, "/perspective/yfov") == 0 ||
               strcmp(pointer, "/orthographic/ymag") == 0;
    }
    if (strncmp(pointer, "/nodes/", strlen("/nodes/")) != 0)
        return false;
    pointer += strlen("/nodes/");
    channel->node = take_index(&pointer);
    if (strncmp(pointer, "/weights/", strlen("/weights/")) == 0) {
        pointer += strlen("/weights/");
        channel->property = PROPERTY_WEIGHTS;
        channel->weight = take_index(&pointer);
        return channel->weight != NONE && pointer[0] == 0;
    }
    for (channel->property = 0; channel->property < NODE_PROPERTIES; channel->property++)
        if (pointer[0] == '/' && strcmp(pointer + 1, paths[channel->property]) == 0)
            return true;
    return false;
}

static const char *pointer_of(Item channel)
{
    return item_text(item_extension(item_object(channel, "target"), "KHR_animation_pointer"),
                     "pointer", NULL);
}

// False for a channel that moves no node, weight or zoom.
static bool read_target(const Document *document, Item item, Channel *channel)
{
    const uint32_t node_count = count_of(document->graph.nodes);
    const Item target = item_object(item, "target");
    const char *pointer = pointer_of(item), *path = item_text(target, "path", "");
    *channel = (Channel){.node = item_index(target, "node", node_count), .weight = NONE};
    if (pointer) {
        if (!read_pointer(pointer, channel))
            return false;
        const bool zooms = channel->property == PROPERTY_ZOOM;
        return channel->node < (zooms ? gltf_count(document, "cameras") : node_count) ||
               refuse_item(item, "the pointer %.100s names no %s", pointer,
                           zooms ? "camera" : "node");
    }
    for (; channel->property < NODE_PROPERTIES; channel->property++)
        if (strcmp(path, paths[channel->property]) == 0)
            return channel->node != NONE;
    return false;
}

// Where the accessor's floats are in the scene's keys. Each is stored once.
static uint32_t keys_of(Document *document, const Accessor *accessor)
{
    uint32_t *first = &document->keys_of[accessor->index];
    if (*first == NONE) {
        float *floats =
            graph_add_keys(document->reading, (uint64_t)accessor->count * accessor->width, first);
        for (uint32_t i = 0; floats && i < accessor->count; i++)
            accessor_floats(accessor, i, floats + (size_t)i * accessor->width);
    }
    return *first;
}

static void add_channel(Document *document, Item sampler, Channel channel)
{
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    const bool morphs = channel.property == PROPERTY_WEIGHTS;
    const uint32_t width =
        channel.property < PLACEMENT_PARTS ? placement_width((int)channel.property) : 1;
    const Interpolation interpolation =
        (Interpolation)item_choice(sampler, "interpolation", interpolations);
    const Accessor times = gltf_accessor(document, sampler, "input", 1, 1);
    const Accessor values = gltf_accessor(document, sampler, "output", width, width);
    const uint64_t elements = (uint64_t)times.count * (interpolation == INTERPOLATE_CUBIC ? 3 : 1);
    if (elements == 0 || values.count == 0 ||
        (morphs ? values.count % elements != 0 : values.count != elements)) {
        item_fail(sampler, "a sampler has %u values for %u times", values.count, times.count);
        return;
    }
    if (times.count > LIMIT_KEYS || values.count / 3 > LIMIT_KEYS)
        item_fail(sampler, "a sampler is past the limit of %d keys", LIMIT_KEYS);
    channel.track = (Track){.count = times.count,
                            .stride = width * (uint32_t)(values.count / elements),
                            .width = width,
                            .interpolation = interpolation};
    channel.track.times = keys_of(document, &times);
    channel.track.values = keys_of(document, &values);
    if (!graph_add_channel(&document->graph, channel, document->reading))
        item_fail(sampler, "accessor %u or %u is not finite, or its times run backwards",
                  times.index, values.index);
}

static void play(Document *document, Item animation)
{
    const Item channels = item_array(animation, "channels");
    const Item samplers = item_array(animation, "samplers");
    const uint32_t first_channel = count_of(document->graph.channels);
    float left_out_end = 0; // what is not played still makes its animation that long
    for (uint32_t i = 0; i < item_count(channels) && !document->reading->failed; i++) {
        const Item item = item_at(channels, i);
        const Item sampler = item_at(samplers, item_index(item, "sampler", item_count(samplers)));
        Channel channel;
        if (read_target(document, item, &channel)) {
            add_channel(document, sampler, channel);
            continue;
        }
        const Accessor times = gltf_accessor(document, sampler, "input", 1, 1);
        float end = 0;
        if (times.count > 0)
            accessor_floats(&times, times.count - 1, &end);
        left_out_end = fmaxf(left_out_end, finite_or_zero(end));
        if (pointer_of(item))
            reading_warn(document->reading,
                         format_text("KHR_animation_pointer plays only nodes' transforms and "
                                     "weights and cameras' zoom, so the scene may look different"));
    }
    graph_close_animation(&document->graph, first_channel, left_out_end, document->reading);
}

static uint32_t *nodes_moved_by(const Document *document, Item animation)
{
    const Item channels = item_array(animation, "channels");
    uint32_t *nodes = NULL;
    for (uint32_t i = 0; i < item_count(channels); i++) {
        Channel channel;
        if (read_target(document, item_at(channels, i), &channel) &&
            channel.property != PROPERTY_ZOOM)
            arrput(nodes, channel.node);
    }
    return nodes;
}

bool gltf_read_animations(Document *document)
{
    const uint32_t count = gltf_count(document, "animations");
    uint32_t **targets = allocate(count, sizeof *targets);
    for (uint32_t i = 0; i < count; i++)
        targets[i] =
            nodes_moved_by(document, item_top(document->root, "animations", "animation", i));
    bool *plays = graph_choose_animations(&document->graph, targets, count, document->reading);
    for (uint32_t i = 0; i < count; i++) {
        if (plays[i])
            play(document, item_top(document->root, "animations", "animation", i));
        arrfree(targets[i]);
    }
    free(plays);
    free(targets);
    return !document->reading->failed;
}
