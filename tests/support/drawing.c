#include "support/drawing.h"

#include <string.h>

#include "app/scene/builtin/builtin.h"

Settings plain_settings(const Method *method)
{
    Settings settings = settings_default();
    settings.method = method;
    settings.shadows = false;
    return settings;
}

Viewpoint first_viewpoint(const LoadedScene *loaded)
{
    return (Viewpoint){.camera = loaded->scene.cameras[0], .width = 96, .height = 64};
}

Picture picture_take(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint)
{
    const FrameReport report = gpu_draw(loaded, settings, viewpoint);
    return (Picture){renderer_read_color(loaded->renderer), renderer_read_depth(loaded->renderer),
                     report};
}

void picture_free(Picture *picture)
{
    free(picture->color.pixels);
    free(picture->depth);
}

uint32_t pixels_changed(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                        const Picture *from)
{
    Picture other = picture_take(loaded, settings, viewpoint);
    uint32_t changed = 0;
    for (size_t i = 0; i < (size_t)viewpoint->width * viewpoint->height; i++)
        changed += other.depth[i] != from->depth[i] ||
                   memcmp(&other.color.pixels[4 * i], &from->color.pixels[4 * i], 3) != 0;
    picture_free(&other);
    return changed;
}

uint32_t add_tint(Scene *scene, vec3s color, float alpha)
{
    Material material = material_plain(color);
    material.base_color[3] = alpha;
    material.alpha_mode = alpha < 1 ? ALPHA_BLEND : ALPHA_OPAQUE;
    material.unlit = true;
    return add_material(scene, material);
}

LoadedScene *load_grid(uint32_t objects, uint32_t batches)
{
    return gpu_load(builtin_find("grid")->build(&(BuiltinOptions){objects, batches}));
}
