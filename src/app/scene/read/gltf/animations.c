// Skins, and the tracks of the animations that play.
#include <string.h>

#include "app/scene/read/gltf/document.h"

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

// False for a channel that an extension aims elsewhere.
static bool read_target(const Document *document, Item channel, uint32_t *node, Property *property)
{
    static const char *const paths[PROPERTIES] = {"translation", "rotation", "scale", "weights"};
    const Item target = item_object(channel, "target");
    const char *path = item_text(target, "path", "");
    *node = item_index(target, "node", count_of(document->graph.nodes));
    for (*property = 0; *property < PROPERTIES; ++*property)
        if (strcmp(path, paths[*property]) == 0)
            return *node != NONE;
    return false;
}

static float *all_floats(Reading *reading, const Accessor *accessor)
{
    float *floats = NULL;
    if (!reading_reserve(reading, accessor->count, accessor->width * sizeof *floats))
        return NULL;
    arrsetlen(floats, (size_t)accessor->count * accessor->width);
    for (uint32_t i = 0; i < accessor->count; i++)
        accessor_floats(accessor, i, floats + (size_t)i * accessor->width);
    return floats;
}

static Track read_track(Document *document, Item sampler, Property property)
{
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    static const uint32_t widths[PROPERTIES] = {3, 4, 3, 1};
    const uint32_t width = widths[property];
    Track track = {.property = property, .width = width};
    track.interpolation = (Interpolation)item_choice(sampler, "interpolation", interpolations);
    const Accessor times = gltf_accessor(document, sampler, "input", 1, 1);
    const Accessor values = gltf_accessor(document, sampler, "output", width, width);
    const uint64_t elements =
        (uint64_t)times.count * (track.interpolation == INTERPOLATE_CUBIC ? 3 : 1);
    if (elements == 0 || values.count == 0 ||
        (property == PROPERTY_WEIGHTS ? values.count % elements != 0 : values.count != elements)) {
        item_fail(sampler, "a sampler has %u values for %u times", values.count, times.count);
        return track;
    }
    if (times.count > LIMIT_BAKED_MATRICES)
        item_fail(sampler, "a sampler is past the limit of %d keys", LIMIT_BAKED_MATRICES);
    track.width = width * (uint32_t)(values.count / elements);
    track.times = all_floats(document->reading, &times);
    track.values = all_floats(document->reading, &values);
    if (!track_is_sound(&track))
        item_fail(sampler, "accessor %u or %u is not finite, or its times run backwards",
                  times.index, values.index);
    return track;
}

static void play(Document *document, Item animation)
{
    Graph *graph = &document->graph;
    const Item channels = item_array(animation, "channels");
    const Item samplers = item_array(animation, "samplers");
    const uint32_t first_track = count_of(graph->tracks);
    for (uint32_t i = 0; i < item_count(channels) && !document->reading->failed; i++) {
        const Item channel = item_at(channels, i);
        uint32_t node;
        Property property;
        if (!read_target(document, channel, &node, &property))
            continue;
        const uint32_t sampler = item_index(channel, "sampler", item_count(samplers));
        const Track track = read_track(document, item_at(samplers, sampler), property);
        graph->nodes[node].tracks[property] = count_of(graph->tracks);
        arrput(graph->tracks, track);
    }
    graph_close_animation(graph, first_track);
}

static uint32_t *nodes_moved_by(const Document *document, Item animation)
{
    const Item channels = item_array(animation, "channels");
    uint32_t *nodes = NULL;
    for (uint32_t i = 0; i < item_count(channels); i++) {
        uint32_t node;
        Property property;
        if (read_target(document, item_at(channels, i), &node, &property))
            arrput(nodes, node);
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
