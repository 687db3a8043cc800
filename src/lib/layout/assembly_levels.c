#include "lib/layout/assembly_levels.h"

#include "base/parallel.h"

typedef struct {
    Shape *shapes;
    const Assembly *assembly;
    bool with_clusters;
} Job;

// A stand-in's vertices may leave the box of the part that gets them.
static void widen_bounds(Shape *shape)
{
    Bounds *bounds = &shape->bounds;
    const LodChain *chain = &shape->chain;
    for (uint32_t i = 0; i < count_of(chain->indices); i++) {
        const vec3s position = chain->vertices[chain->indices[i]].position;
        const vec3s offset = glms_vec3_abs(glms_vec3_sub(position, bounds->center));
        if (glms_vec3_max(glms_vec3_sub(offset, bounds->extent)) <= 0 &&
            glms_vec3_norm(offset) <= bounds->radius)
            continue;
        const Bounds reach = bounds_of_box(
            (Box){glms_vec3_sub(bounds->center, offset), glms_vec3_add(bounds->center, offset)});
        bounds->extent = glms_vec3_maxv(bounds->extent, reach.extent);
        bounds->radius = MAX(bounds->radius, reach.radius);
    }
}

static void finish_part(void *context, uint32_t index)
{
    const Job *job = context;
    Shape *shape = &job->shapes[job->assembly->parts[index].mesh];
    widen_bounds(shape);
    arrfree(shape->clustered_indices);
    arrfree(shape->clusters);
    if (job->with_clusters)
        shape_cluster_levels(shape);
}

void add_assembly_levels(Shape *shapes, const Scene *scene, const Survey *survey,
                         const Assembly *assembly, bool with_clusters)
{
    const uint32_t count = count_of(assembly->parts);
    PartChain *chains = allocate(count, sizeof *chains);
    for (uint32_t i = 0; i < count; i++) {
        Shape *shape = &shapes[assembly->parts[i].mesh];
        chains[i] = (PartChain){&assembly->parts[i], &shape->chain, shape->first_whole_level};
    }
    StandIn stand_in = stand_in_merge(scene, chains, count);
    LodSetting setting = survey_stand_in(survey, assembly, &stand_in);
    LodChain levels = lod_chain_build(&stand_in.mesh, &setting);
    stand_in_divide(&stand_in, &levels, chains, count);
    parallel_for(count, finish_part, &(Job){shapes, assembly, with_clusters});
    lod_chain_free(&levels);
    setting_free(&setting);
    stand_in_free(&stand_in);
    free(chains);
}
