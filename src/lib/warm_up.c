#include "lib/warm_up.h"

#include "base/memory.h"

// One that is missing here is only compiled later.
static const struct {
    uint32_t cull; // what must be on for it to be of use
    ProgramName name;
} USUAL[] = {
    {0, {{"core/cull_groups.comp"}, {0}}},
    {0, {{"core/cull_objects.comp"}, {0}}},
    {0, {{"core/write_commands.comp"}, {0}}},
    {0, {{"core/scatter.comp"}, {0}}},
    {CULL_OCCLUSION, {{"occlusion/first_phase.comp"}, {0}}},
    {CULL_OCCLUSION, {{"occlusion/second_phase.comp"}, {0}}},
    {CULL_OCCLUSION, {{"occlusion/build_pyramid.comp"}, {0}}},
    {CULL_OCCLUSION | CULL_CLUSTER, {{"occlusion/first_phase.comp"}, {.options = WITH_CLUSTERS}}},
    {CULL_OCCLUSION | CULL_CLUSTER, {{"occlusion/second_phase.comp"}, {.options = WITH_CLUSTERS}}},
    {CULL_OCCLUSION | CULL_CLUSTER, {{"clusters/cull_clusters.comp"}, {.options = WITH_OCCLUSION}}},
    {CULL_OCCLUSION | CULL_CLUSTER,
     {{"clusters/cull_triangles.comp"}, {.options = WITH_OCCLUSION}}},
    {CULL_CLUSTER, {{"clusters/instance_commands.comp"}, {0}}},
    {CULL_CLUSTER, {{"clusters/write_indices.comp"}, {0}}},
    {0, {{"picture/tone_map.comp"}, {0}}},
};

void warm_up(Programs *programs, const Settings *settings)
{
    // A software driver would take the very cores that the scene needs.
    if (!GLAD_GL_ARB_parallel_shader_compile || programs->gl->can.software)
        return;
    glMaxShaderCompilerThreadsARB(UINT32_MAX); // as many as it likes
    const uint32_t cull = settings_in_use(settings).cull;
    for (size_t i = 0; i < LENGTH(USUAL); i++)
        if ((cull & USUAL[i].cull) == USUAL[i].cull)
            programs_prepare(programs, &USUAL[i].name);
}
