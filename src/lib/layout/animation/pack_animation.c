#include "lib/layout/animation/pack_animation.h"

#include <string.h>

typedef struct {
    uint32_t times, joints, weights;
} ClipOffsets;

typedef struct {
    bool packed;
    uint32_t first_influence, deltas;
} MeshOffsets;

// Each array starts on a vec4, so that a shader can read a matrix by rows.
static uint32_t append_floats(float **keys, const void *data, size_t bytes)
{
    const uint32_t offset = count_of(*keys);
    if (bytes > 0)
        memcpy(arraddnptr(*keys, bytes / sizeof(float)), data, bytes);
    while (count_of(*keys) % 4 != 0)
        arrput(*keys, 0);
    return offset;
}

static MeshOffsets pack_mesh(AnimationLayout *animation, const Mesh *mesh, const LodChain *chain)
{
    MeshOffsets offsets = {true, count_of(animation->influences), 0};
    for (uint32_t i = 0; mesh->skin && i < count_of(chain->vertices); i++) {
        const Influence *source = mesh_influences(mesh, chain->sources[i]);
        for (uint32_t k = 0; k < mesh->influence_count; k++)
            arrput(animation->influences, ((GpuInfluence){source[k].joint, source[k].weight}));
    }
    vec3s *deltas = NULL;
    for (size_t target = 0; target < mesh->target_count; target++)
        for (uint32_t i = 0; i < count_of(chain->vertices); i++) {
            arrput(deltas, mesh_deltas(mesh, chain->sources[i])[target].position);
            arrput(deltas, mesh_deltas(mesh, chain->sources[i])[target].normal);
        }
    offsets.deltas = append_floats(&animation->keys, deltas, bytes_of(deltas));
    arrfree(deltas);
    return offsets;
}

static void pack_rigs(AnimationLayout *animation, const Layout *layout, const ClipOffsets *clips)
{
    MeshOffsets *meshes = allocate(count_of(layout->shapes), sizeof *meshes);
    for (uint32_t model = 0; model < count_of(layout->models); model++) {
        const Geometry *geometry = &layout->geometries[layout->models[model].geometry];
        const Mesh *mesh = &layout->scene->meshes[geometry->mesh];
        arrput(animation->rigs, (GpuRig){0});
        if (!mesh_deforms(mesh))
            continue;

        const LodChain *chain = &layout->shapes[geometry->mesh].chain;
        if (!meshes[geometry->mesh].packed)
            meshes[geometry->mesh] = pack_mesh(animation, mesh, chain);
        const uint32_t clip = layout->model_clips[model];
        arrlast(animation->rigs) =
            (GpuRig){.first_vertex = geometry->base_vertex,
                     .vertex_count = count_of(chain->vertices),
                     .first_influence = meshes[geometry->mesh].first_influence,
                     .joint_count = mesh->skin ? layout->scene->clips[clip].joint_count : 0,
                     .joints = clips[clip].joints,
                     .target_count = mesh->target_count,
                     .influence_count = mesh->influence_count,
                     .weight_count = layout->scene->clips[clip].weight_count,
                     .weights = clips[clip].weights,
                     .deltas = meshes[geometry->mesh].deltas};
    }
    free(meshes);
}

static void pack_movers(AnimationLayout *animation, const Layout *layout, const ClipOffsets *clips)
{
    const Scene *scene = layout->scene;
    uint32_t *stored_at = layout_stored_at(layout);
    arrsetlen(animation->movers, count_of(scene->movers));
    for (uint32_t i = 0; i < count_of(scene->movers); i++) {
        const Mover *source = &scene->movers[i];
        const Clip *clip = &scene->clips[source->clip];
        GpuMover *mover = &animation->movers[i];
        *mover = (GpuMover){.object = stored_at[source->object],
                            .times = clips[source->clip].times,
                            .time_count = count_of(clip->times),
                            .joints = clips[source->clip].joints,
                            .joint_count = mover_is_rigid(scene, source) ? clip->joint_count : 0,
                            .phase = source->phase,
                            .rest_key = clip_rest_key(clip, source->phase)};
        memcpy(mover->outer, source->outer.rows, sizeof mover->outer);
        memcpy(mover->inner, source->inner.rows, sizeof mover->inner);
    }
    free(stored_at);
}

AnimationLayout pack_animation(const Layout *layout)
{
    AnimationLayout animation = {0};
    const Clip *clips = layout->scene->clips;
    if (!clips || !layout->shapes)
        return animation;
    ClipOffsets *offsets = allocate(count_of(clips), sizeof *offsets);
    for (uint32_t i = 0; i < count_of(clips); i++) {
        float **keys = &animation.keys;
        offsets[i].times = append_floats(keys, clips[i].times, bytes_of(clips[i].times));
        offsets[i].joints = append_floats(keys, clips[i].joints, bytes_of(clips[i].joints));
        offsets[i].weights = append_floats(keys, clips[i].weights, bytes_of(clips[i].weights));
    }
    pack_rigs(&animation, layout, offsets);
    pack_movers(&animation, layout, offsets);
    free(offsets);
    return animation;
}

void animation_layout_free(AnimationLayout *animation)
{
    arrfree(animation->movers);
    arrfree(animation->rigs);
    arrfree(animation->influences);
    arrfree(animation->keys);
}
