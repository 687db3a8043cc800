#include "lib/layout/animation/pack_rigs.h"

#include <string.h>

enum { RIG_WORDS = sizeof(GpuRig) / sizeof(uint32_t) };

static void add_words(uint32_t **words, const void *data, size_t bytes)
{
    memcpy(arraddnptr(*words, bytes / sizeof **words), data, bytes);
}

// Files pad every vertex to a multiple of four.
static uint32_t influences_in_use(const Mesh *mesh)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++)
        while (count < mesh->influence_count && mesh_influences(mesh, i)[count].weight > 0)
            count++;
    return count;
}

static bool morphs_tangents(const Mesh *mesh)
{
    for (size_t i = 0; i < arrlenu(mesh->deltas); i++)
        if (glms_vec3_norm2(mesh->deltas[i].tangent) > 0)
            return true;
    return false;
}

static GpuRig pack_mesh(uint32_t **words, const Mesh *mesh, const LodChain *chain)
{
    GpuRig rig = {.vertex_count = count_of(chain->vertices),
                  .influences = count_of(*words),
                  .influence_count = influences_in_use(mesh),
                  .target_count = mesh->target_count,
                  .delta_size = morphs_tangents(mesh) ? 9 : 6};
    for (uint32_t i = 0; mesh->skin && i < rig.vertex_count; i++)
        add_words(words, mesh_influences(mesh, chain->sources[i]),
                  rig.influence_count * sizeof(Influence));
    rig.deltas = count_of(*words);
    for (uint32_t target = 0; target < mesh->target_count; target++)
        for (uint32_t i = 0; i < rig.vertex_count; i++)
            add_words(words, &mesh_deltas(mesh, chain->sources[i])[target],
                      rig.delta_size * sizeof(float));
    return rig;
}

uint32_t *pack_rigs(const Layout *layout)
{
    const Scene *scene = layout->scene;
    uint32_t *words = NULL;
    for (uint32_t model = 0; model < count_of(layout->models); model++)
        add_words(&words, &(GpuRig){0}, sizeof(GpuRig));
    GpuRig *mesh_rigs = allocate(count_of(scene->meshes), sizeof *mesh_rigs);
    for (uint32_t model = 0; words && model < count_of(layout->models); model++) {
        const Geometry *geometry = &layout->geometries[layout->models[model].geometry];
        const Mesh *mesh = &scene->meshes[geometry->mesh];
        if (!mesh_deforms(mesh))
            continue;
        GpuRig *rig = &mesh_rigs[geometry->mesh];
        if (rig->delta_size == 0)
            *rig = pack_mesh(&words, mesh, &layout->shapes[geometry->mesh].chain);
        rig->first_vertex = geometry->base_vertex;
        rig->weights = 3 * scene->clips[layout->model_clips[model]].joint_count;
        memcpy(&words[(size_t)model * RIG_WORDS], rig, sizeof *rig);
    }
    free(mesh_rigs);
    return words;
}
