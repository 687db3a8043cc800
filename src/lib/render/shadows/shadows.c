#include "lib/render/shadows/shadows.h"

#include "lib/render/clusters/clusters.h"
#include "lib/render/core/passes.h"
#include "lib/render/shadows/cascades.h"

enum {
    SMALLEST_MAP = 256,
    LARGEST_MAP = 2048,
    MOST_CASTERS = 250000, // in a larger scene, shadows end before the scene does
};

typedef struct {
    Ball scene;
    uint32_t size;
    GLuint maps, framebuffers[MAX_CASCADES];
} Shadows;

static int64_t map_bytes(const Shadows *shadows)
{
    return (int64_t)shadows->size * shadows->size * MAX_CASCADES * 2;
}

static void create(Renderer *r, void *part)
{
    Shadows *shadows = part;
    shadows->scene = cascades_scene_ball(r->layout);
}

static void delete_maps(Renderer *r, void *part)
{
    Shadows *shadows = part;
    glDeleteFramebuffers(MAX_CASCADES, shadows->framebuffers);
    glDeleteTextures(1, &shadows->maps);
    r->texture_bytes -= map_bytes(shadows);
}

static const PartKind SHADOWS = {sizeof(Shadows), create, delete_maps};

// A map is as deep as it is wide, so 16 bits resolve a small part of a texel.
static void resize_maps(Renderer *r, Shadows *shadows, uint32_t size)
{
    if (size == shadows->size)
        return;
    delete_maps(r, shadows);
    shadows->size = size;
    r->texture_bytes += map_bytes(shadows);
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &shadows->maps);
    glObjectLabel(GL_TEXTURE, shadows->maps, -1, "shadow maps");
    glTextureStorage3D(shadows->maps, 1, GL_DEPTH_COMPONENT16, (GLsizei)size, (GLsizei)size,
                       MAX_CASCADES);
    glTextureParameteri(shadows->maps, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(shadows->maps, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(shadows->maps, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glCreateFramebuffers(MAX_CASCADES, shadows->framebuffers);
    for (GLint layer = 0; layer < MAX_CASCADES; layer++) {
        glNamedFramebufferTextureLayer(shadows->framebuffers[layer], GL_DEPTH_ATTACHMENT,
                                       shadows->maps, 0, layer);
        glNamedFramebufferDrawBuffer(shadows->framebuffers[layer], GL_NONE);
    }
}

// About a texel for each pixel at the far end of a slice.
static uint32_t map_size(const Shot *shot)
{
    const uint32_t wanted = MAX(shot->width, 2 * shot->height);
    return MIN((wanted + SMALLEST_MAP - 1) / SMALLEST_MAP * SMALLEST_MAP, LARGEST_MAP);
}

// The depth at which shadows end: where the scene does, or the haze takes over.
static float shadow_reach(const Renderer *r, const Shadows *shadows)
{
    const float objects = (float)count_of(r->layout->objects);
    const float haze_distance = r->layout->scene->weather.haze_distance;
    const float across = 2 * shadows->scene.radius * fminf(sqrtf(MOST_CASTERS / objects), 1);
    return haze_distance > 0 ? fminf(across, 0.8f * haze_distance) : across;
}

static void draw_cascade(Renderer *r, GLuint framebuffer, const Cascade *cascade)
{
    View view = {.gpu = cascade->view,
                 .groups = layout_groups(r->layout, TIER_CASTING, TIER_CASTING),
                 .cull = CULL_FRUSTUM | (r->settings.cull & CULL_CLUSTER),
                 .show = SHOW_DEPTH_ONLY};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glScissorIndexedv(0, cascade->box);
    glClearNamedFramebufferfv(framebuffer, GL_DEPTH, 0, &(float){0});
    use_view(r, &view);
    begin_clusters(r, &view);
    cull_objects(r, &view);
    write_culled_commands(r, &view);
    draw_commands(r, &view);
}

bool shadows_are_on(const Renderer *r)
{
    return r->settings.shadows && r->settings.show == SHOW_SHADED;
}

void draw_shadows(Renderer *r, const Shot *shot)
{
    if (!shadows_are_on(r))
        return;
    Shadows *shadows = renderer_part(r, &SHADOWS);
    resize_maps(r, shadows, map_size(shot));
    const Cascades cascades =
        cascades_fit(&(CascadeRequest){.camera = shot->camera,
                                       .aspect = (float)shot->width / (float)shot->height,
                                       .sun = r->layout->scene->weather.sun,
                                       .scene = shadows->scene,
                                       .reach = shadow_reach(r, shadows),
                                       .size = shadows->size,
                                       .lod_error = 2 * fminf(r->settings.lod_error, 1)});

    pass_begin(&r->reports, PASS_SHADOWS);
    glViewport(0, 0, (GLsizei)shadows->size, (GLsizei)shadows->size);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, 0); // a texel of slope away from the sun, for the filter's width
    for (uint32_t i = 0; i < cascades.gpu.count; i++)
        draw_cascade(r, shadows->framebuffers[i], &cascades.cascades[i]);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_SCISSOR_TEST);
    pass_end(&r->reports);

    uniforms_write(&r->buffers, UNIFORMS_SHADOWS, &cascades.gpu, sizeof cascades.gpu);
    glBindTextureUnit(TEXTURE_SHADOWS, shadows->maps);
}
