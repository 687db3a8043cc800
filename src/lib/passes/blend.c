#include "lib/passes/blend.h"

#include "lib/passes/draw.h"
#include "lib/passes/triangles.h"

enum { MOST_BYTES = 400 << 20, FEWEST_LAYERS = 2 };

PixelLayers layers_create(Gpu *gpu)
{
    return (PixelLayers){texture_create(gpu, "layers' depths"), texture_create(gpu, "layers"),
                         texture_create(gpu, "opaque picture")};
}

uint32_t layers_reserve(Gpu *gpu, const View *view, const Shading *shading,
                        const PixelLayers *layers)
{
    // In whole blocks of a pixel's slots (glsl/blend/layer_depths.glsl).
    const uint32_t width = 4 * divide_rounding_up((uint32_t)view->gpu.size.x, 4);
    const uint32_t height = 2 * divide_rounding_up((uint32_t)view->gpu.size.y, 2);
    const GLenum format = identifies(shading) ? GL_RG32UI : GL_RGBA32UI;
    const uint64_t layer_bytes = (uint64_t)width * height * (4 + texel_bytes(format));
    uint32_t count = MAX_LAYERS;
    while (count > FEWEST_LAYERS && count * layer_bytes > MOST_BYTES)
        count /= 2;
    if (texture_reserve(gpu, layers->depths,
                        (TextureDesc){GL_R32UI, width, height, .layers = count + 1}))
        texture_zero(gpu, layers->depths); // from then on, each frame leaves it empty
    texture_reserve(gpu, layers->contents, (TextureDesc){format, width, height, .layers = count});
    return count;
}

void draw_layers(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                 Commands commands, const Lists *lists, Texture *depth, Texture *latest_depth,
                 const PixelLayers *layers)
{
    gpu_time_as(gpu, PASS_BLEND);
    const Pass both = {.base = shading,
                       .images = {{IMAGE_LAYER_DEPTHS, .texture = layers->depths},
                                  {IMAGE_LAYERS, .texture = layers->contents}}};
    Pass large = scene_pass(scene, view, &both, commands,
                            (RasterState){.depth = depth, .keeps_depth = true});
    large.shaders[1] = "blend/draw.frag";
    large.samples[0] =
        (BoundTexture){TEXTURE_DEPTH, .texture = latest_depth == depth ? NULL : latest_depth};
    Pass small = pack_pass("blend/draw_packs.comp", scene, view, &both, lists);
    small.samples[0] = (BoundTexture){TEXTURE_DEPTH, .texture = latest_depth};
    for (uint32_t round = 0; round < 2; round++) {
        if (shading->variant.options & WITH_LAYERS)
            run_pass(gpu, &small);
        multi_draw(gpu, &large);
        small.parameters[0] = 1;
        large.variant.options |= WITH_SECOND_ROUND;
    }
}

static void blur_picture(Gpu *gpu, Texture *radiance, Texture *blurred)
{
    TextureDesc desc = radiance->desc;
    desc.filter = GL_LINEAR;
    for (desc.levels = 1; MAX(desc.width, desc.height) >> desc.levels > 1;)
        desc.levels++;
    texture_reserve(gpu, blurred, desc);
    for (uint32_t level = 0; level < desc.levels; level++)
        run_pass(
            gpu,
            &(Pass){.shaders = {"blend/blur_picture.comp"},
                    .samples = {{TEXTURE_COLOR, .texture = level == 0 ? radiance : blurred}},
                    .images = {{IMAGE_COLOR, blurred, .level = level}},
                    .parameters = {level},
                    .groups = {(desc.width >> level) / 8 + 1, (desc.height >> level) / 8 + 1, 1}});
}

void composite_layers(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                      const PixelLayers *layers, Texture *depth, Texture *radiance)
{
    gpu_time_as(gpu, PASS_BLEND);
    const bool refracts = scene->features & USES_TRANSMISSION;
    if (refracts)
        blur_picture(gpu, radiance, layers->opaque_picture);
    run_pass(
        gpu,
        &(Pass){.shaders = {"blend/composite.comp"},
                .base = shading,
                .reads = {SCENE_BLOCKS(scene, view), DEFORM_BLOCKS(scene), MESH_BLOCKS(scene)},
                .samples = {{TEXTURE_DEPTH, .texture = refracts ? depth : NULL},
                            {TEXTURE_COLOR, .texture = refracts ? layers->opaque_picture : NULL}},
                .images = {{IMAGE_COLOR, .texture = radiance},
                           {IMAGE_LAYER_DEPTHS, .texture = layers->depths},
                           {IMAGE_LAYERS, .texture = layers->contents}},
                .groups = per_texel(radiance)});
}
