#include "lib/renderer.h"

Renderer *renderer_create(Programs *programs, const Layout *layout, Error *error)
{
    Renderer *r = allocate(1, sizeof *r);
    Gpu *gpu = &r->gpu;
    *gpu = (Gpu){.gl = programs->gl, .programs = programs};
    r->layout = layout;
    gpu_scene_create(&r->scene, gpu, layout);
    r->lights = gpu_lights_create(gpu, layout);
    r->scene_ball = cascades_scene_ball(layout);
    r->cluster_gain = cluster_gain(layout);

    r->lists = lists_create(gpu);
    lists_reserve(gpu, &r->lists, list_sizes(layout));
    r->camera_view = uniforms_create(gpu, "ViewBlock");
    r->lighting = lighting_create(gpu);
    r->own_state = view_state_create(gpu);
    r->state = &r->own_state;
    reports_create(&r->reports);
    if (gl_check(gpu->gl, error))
        return r;
    renderer_destroy(r);
    return NULL;
}

void renderer_destroy(Renderer *r)
{
    if (!r)
        return;
    reports_destroy(&r->reports);
    feedback_destroy(&r->streaming.feedback);
    material_textures_free(&r->textures);
    gpu_scene_destroy(&r->scene);
    gpu_destroy(&r->gpu);
    free(r);
}

uint64_t renderer_gpu_bytes(const Renderer *r)
{
    return r->gpu.bytes + (uint64_t)r->textures.set.bytes;
}

static const char *what_it_lacks(Rasteriser rasteriser, const Renderer *r)
{
    const Capabilities *can = &r->gpu.gl->can;
    if (rasteriser == RASTERISER_MESH_SHADERS && !can->nv_mesh_shaders && !can->ext_mesh_shaders)
        return "GL_NV_mesh_shader or GL_EXT_mesh_shader";
    if (rasteriser == RASTERISER_COMPUTE && !can->atomics_64)
        return "64-bit atomics (GL_NV_shader_atomic_int64)";
    if (rasteriser != RASTERISER_FIXED_FUNCTION && !meshes_fit_storage_blocks(&r->scene, can))
        return "a storage buffer as large as this scene's meshes";
    return NULL;
}

bool method_can_run(const Method *method, const Renderer *r, Error *error)
{
    const char *lacking = what_it_lacks(method->rasteriser, r);
    return !lacking || failure(error, "%s needs %s, which %s lacks", method->name, lacking,
                               r->gpu.gl->can.renderer);
}

bool renderer_use_textures(Renderer *r, TextureMode mode, Error *error)
{
    return use_textures(&r->textures, &r->gpu, r->layout->scene, mode, r->scene.materials, error);
}

void force_clusters(Renderer *r, const GpuClusterLimits *most)
{
    r->forces_clusters = true;
    if (most)
        r->scene.sizing.usual = r->scene.sizing.most = *most;
    gpu_scene_add_clusters(&r->scene, &r->gpu, r->layout);
}

Image renderer_read_color(Renderer *r)
{
    return target_read_color(&r->gpu, r->state->target);
}

float *renderer_read_depth(Renderer *r)
{
    const GLenum format =
        r->state->latest_depth == r->state->target.depth ? GL_DEPTH_COMPONENT : GL_RED;
    return texture_read(&r->gpu, r->state->latest_depth, format, GL_FLOAT);
}
