// assimp's nodes, bones and animations as a graph.
#include <assimp/cimport.h>
#include <assimp/version.h>
#include <string.h>

#include "app/scene/read/graph.h"
#include "app/scene/read/import/steps.h"

enum { USUAL_TICKS_PER_SECOND = 25 };

typedef struct {
    Reading *reading;
    const struct aiScene *source;
    const struct aiNode **nodes; // numbered as the graph's first nodes
    struct {
        const char *key;
        uint32_t value;
    } * node_named;
    Graph graph;
} Conversion;

static Transform convert_matrix(const struct aiMatrix4x4 *matrix)
{
    Transform transform;
    memcpy(&transform, matrix, sizeof transform); // both are rows
    return transform;
}

static int32_t setting(const struct aiMetadata *metadata, const char *name, int32_t fallback)
{
    for (uint32_t i = 0; metadata && i < metadata->mNumProperties; i++)
        if (strcmp(metadata->mKeys[i].data, name) == 0 && metadata->mValues[i].mType == AI_INT32)
            return *(const int32_t *)metadata->mValues[i].mData;
    return fallback;
}

// An FBX file says which of its axes point right, up and to the front. Its root has no transform
// of its own, but assimp gives it one from 5.4 on, so this replaces whatever is there.
static Transform fbx_root(const struct aiMetadata *metadata)
{
    static const char *const NAMES[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    Transform root = {0};
    uint32_t axes_used = 0;
    for (int row = 0; row < 3; row++) {
        const uint32_t axis = (uint32_t)setting(metadata, NAMES[row][0], row) % 3;
        root.rows[row][axis] = setting(metadata, NAMES[row][1], 1) < 0 ? -1 : 1;
        axes_used |= 1u << axis;
    }
    if (axes_used == 7)
        return root;
    const Transform from_z_up = {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}};
    return setting(metadata, "UpAxis", 1) == 2 ? from_z_up : transform_identity();
}

static void add_node(Conversion *conversion, const struct aiNode *source, uint32_t parent)
{
    Node node = node_empty();
    node.parent = parent;
    const Transform local = parent == NONE && reading_is(conversion->reading, ".fbx")
                                ? fbx_root(conversion->source->mMetaData)
                                : convert_matrix(&source->mTransformation);
    node.local = precise_from(&local);
    node_decompose(&node);
    if (shgeti(conversion->node_named, source->mName.data) < 0)
        shput(conversion->node_named, source->mName.data, count_of(conversion->nodes));
    arrput(conversion->nodes, source);
    arrput(conversion->graph.nodes, node);
}

// An FBX bone's matrix should start from the space of its mesh's node. assimp 5.4 starts from the
// local transform of that model's parent instead; this takes the one space to the other. assimp
// puts a model's pivots above it, as nodes named after it.
static struct aiMatrix4x4 bind_correction(const Reading *reading, const struct aiNode *node)
{
    struct aiMatrix4x4 correction;
    aiIdentityMatrix4(&correction);
    if (!reading_is(reading, ".fbx") || aiGetVersionMajor() != 5 || aiGetVersionMinor() != 4)
        return correction;
    char *pivot = format_text("%s_$AssimpFbx$_", node->mName.data);
    const struct aiNode *parent = node->mParent;
    while (parent && strncmp(parent->mName.data, pivot, strlen(pivot)) == 0)
        parent = parent->mParent;
    free(pivot);

    for (; node->mParent; node = node->mParent) { // the root has no transform in the file
        struct aiMatrix4x4 outer = node->mTransformation;
        aiMultiplyMatrix4(&outer, &correction);
        correction = outer;
    }
    if (!parent || !parent->mParent)
        return correction;
    struct aiMatrix4x4 undone = parent->mTransformation;
    aiMatrix4Inverse(&undone);
    aiMultiplyMatrix4(&undone, &correction);
    return undone;
}

static uint32_t add_skin(Conversion *conversion, const struct aiMesh *mesh, uint32_t node)
{
    const struct aiMatrix4x4 correction =
        bind_correction(conversion->reading, conversion->nodes[node]);
    Skin skin = {0};
    arrput(skin.joints, node);
    arrput(skin.inverse_binds, transform_identity());
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const uint32_t joint = shget(conversion->node_named, bone->mName.data);
        // assimp gives a matrix of zeros where a DAE skin has no bind shape.
        const bool bends = joint != NONE && bone->mOffsetMatrix.d4 != 0;
        struct aiMatrix4x4 inverse_bind = bone->mOffsetMatrix;
        aiMultiplyMatrix4(&inverse_bind, &correction);
        arrput(skin.joints, bends ? joint : node);
        arrput(skin.inverse_binds, bends ? convert_matrix(&inverse_bind) : transform_identity());
    }
    arrput(conversion->graph.skins, skin);
    return count_of(conversion->graph.skins) - 1;
}

// Each mesh has bones of its own, so each gets a node of its own.
static void show_mesh(Conversion *conversion, uint32_t parent, uint32_t index)
{
    Scene *scene = &conversion->reading->scene;
    if (index >= count_of(scene->meshes)) {
        reading_fail(conversion->reading, "node %u: mesh %u is out of range", parent, index);
        return;
    }
    const struct aiMesh *mesh = conversion->source->mMeshes[index];
    const bool has_faces = scene->meshes[index].indices;
    scene->skipped_objects +=
        mesh->mNumVertices > 0 &&
        (!has_faces || mesh->mPrimitiveTypes & (aiPrimitiveType_POINT | aiPrimitiveType_LINE));
    if (!has_faces)
        return;
    Node node = node_empty();
    node.name = names_add_text(&scene->names, conversion->nodes[parent]->mName.data);
    node.parent = parent;
    node.first_part = count_of(conversion->graph.parts);
    node.part_count = 1;
    node.skin = mesh->mNumBones > 0 ? add_skin(conversion, mesh, parent) : NONE;
    const Name name = names_add_text(&scene->names, mesh->mName.data);
    arrput(conversion->graph.parts, ((Part){index, mesh->mMaterialIndex, name}));
    arrput(conversion->graph.nodes, node);
}

// assimp has filled in the properties that a channel leaves alone, so there is always a key.
static Track convert_track(Reading *reading, const struct aiNodeAnim *channel, int part,
                           double rate)
{
    const bool turns = part == PLACEMENT_ROTATION, scales = part == PLACEMENT_SCALE;
    const struct aiVectorKey *vectors = scales ? channel->mScalingKeys : channel->mPositionKeys;
    const uint32_t width = placement_width(part);
    Track track = {.count = turns    ? channel->mNumRotationKeys
                            : scales ? channel->mNumScalingKeys
                                     : channel->mNumPositionKeys,
                   .stride = width,
                   .width = width};
    float *times = graph_add_keys(reading, (uint64_t)track.count * (1 + width), &track.times);
    track.values = track.times + track.count;
    for (uint32_t i = 0; times && i < track.count; i++) {
        times[i] = (float)((turns ? channel->mRotationKeys[i].mTime : vectors[i].mTime) / rate);
        float *value = times + track.count + (size_t)i * width;
        if (turns) {
            const struct aiQuaternion q = channel->mRotationKeys[i].mValue;
            memcpy(value, (float[]){q.x, q.y, q.z, q.w}, 4 * sizeof *value);
        } else {
            memcpy(value, &vectors[i].mValue, 3 * sizeof *value);
        }
    }
    return track;
}

static void play(Conversion *conversion, const struct aiAnimation *animation)
{
    Graph *graph = &conversion->graph;
    Reading *reading = conversion->reading;
    const double rate =
        animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : USUAL_TICKS_PER_SECOND;
    const uint32_t first_channel = count_of(graph->channels);
    for (uint32_t i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *source = animation->mChannels[i];
        const uint32_t node = shget(conversion->node_named, source->mNodeName.data);
        for (int part = 0; part < PLACEMENT_PARTS && node != NONE; part++) {
            const Track track = convert_track(reading, source, part, rate);
            if (!graph_add_channel(graph, (Channel){track, node, (uint32_t)part, NONE}, reading))
                reading_fail(reading,
                             "the animation of %.100s is not finite, or its times run backwards",
                             source->mNodeName.data);
        }
    }
    graph_close_animation(graph, first_channel, 0, reading);
}

static void add_animations(Conversion *conversion)
{
    const struct aiScene *source = conversion->source;
    uint32_t **targets = allocate(source->mNumAnimations, sizeof *targets);
    for (uint32_t index = 0; index < source->mNumAnimations; index++) {
        const struct aiAnimation *animation = source->mAnimations[index];
        for (uint32_t i = 0; i < animation->mNumChannels; i++) {
            const char *name = animation->mChannels[i]->mNodeName.data;
            if (shget(conversion->node_named, name) != NONE)
                arrput(targets[index], shget(conversion->node_named, name));
        }
    }
    bool *plays = graph_choose_animations(&conversion->graph, targets, source->mNumAnimations,
                                          conversion->reading);
    for (uint32_t index = 0; index < source->mNumAnimations; index++) {
        if (plays[index])
            play(conversion, source->mAnimations[index]);
        arrfree(targets[index]);
    }
    free(plays);
    free(targets);
}

bool import_nodes(Reading *reading, const struct aiScene *source)
{
    Conversion conversion = {.reading = reading, .source = source};
    shdefault(conversion.node_named, NONE);
    if (source->mRootNode)
        add_node(&conversion, source->mRootNode, NONE);
    for (uint32_t parent = 0; parent < count_of(conversion.nodes); parent++)
        for (uint32_t i = 0; i < conversion.nodes[parent]->mNumChildren; i++)
            add_node(&conversion, conversion.nodes[parent]->mChildren[i], parent);
    for (uint32_t node = 0; node < count_of(conversion.nodes); node++)
        for (uint32_t i = 0; i < conversion.nodes[node]->mNumMeshes; i++)
            show_mesh(&conversion, node, conversion.nodes[node]->mMeshes[i]);
    add_animations(&conversion);

    Graph *graph = &conversion.graph;
    const bool ok = !reading->failed && graph_link(graph, reading) && graph_check(graph, reading) &&
                    graph_flatten(graph, reading);
    graph_free(graph);
    arrfree(conversion.nodes);
    shfree(conversion.node_named);
    return ok;
}
