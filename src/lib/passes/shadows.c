#include "lib/passes/shadows.h"

ShadowMaps shadow_maps_create(Gpu *gpu)
{
    ShadowMaps shadows = {.maps = texture_create(gpu, "shadow maps"),
                          .uniforms = uniforms_create(gpu, "ShadowBlock")};
    for (int i = 0; i < MAX_CASCADES; i++)
        shadows.views[i] = uniforms_create(gpu, "ViewBlock");
    return shadows;
}

void shadow_maps_place(Gpu *gpu, const Cascades *cascades, const ShadowMaps *shadows)
{
    // A map is as deep as it is wide, so 16 bits resolve a small part of a texel.
    const TextureDesc desc = {GL_DEPTH_COMPONENT16, cascades->size, cascades->size,
                              .layers = MAX_CASCADES, .filter = GL_LINEAR};
    if (texture_reserve(gpu, shadows->maps, desc)) {
        glTextureParameteri(shadows->maps->name, GL_TEXTURE_COMPARE_MODE,
                            GL_COMPARE_REF_TO_TEXTURE);
        glTextureParameteri(shadows->maps->name, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
    uniforms_write(gpu, shadows->uniforms, &cascades->gpu, sizeof cascades->gpu);
}

RasterState cascade_raster(const ShadowMaps *shadows, const Cascades *cascades, uint32_t index)
{
    return (RasterState){.depth = shadows->maps,
                         .layer = index,
                         .scissor = cascades->cascades[index].box,
                         .for_shadows = true};
}
