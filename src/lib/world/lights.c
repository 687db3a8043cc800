#include "lib/world/lights.h"

static void upload_lights(GpuLights *lights, Gpu *gpu, const Layout *layout)
{
    const Light *source = layout->scene->lights;
    lights->counts = (LightCounts){.all = count_of(source)};
    if (count_of(source) == 0)
        return;
    uint32_t *stored_at = layout_stored_at(layout);
    GpuLight *packed = allocate(count_of(source), sizeof *packed);
    for (uint32_t i = 0; i < count_of(source); i++) {
        packed[i] =
            pack_light(&source[i], source[i].follows_object ? stored_at[source[i].object] : 0);
        lights->counts.without_range += packed[i].range == 0;
    }
    buffer_fill(gpu, lights->lights, packed, count_of(source) * sizeof *packed);
    free(packed);
    free(stored_at);
}

GpuLights gpu_lights_create(Gpu *gpu, const Layout *layout)
{
    GpuLights lights = {.lights = buffer_create(gpu, "Lights", "lights", 0),
                        .panorama = texture_create(gpu, "panorama")};
    upload_lights(&lights, gpu, layout);
    gpu_panorama_upload(&lights, gpu, &layout->scene->panorama);
    return lights;
}

// The mipmaps are made from the floats, so that a sun too bright for the format keeps its light.
void gpu_panorama_upload(GpuLights *lights, Gpu *gpu, const Panorama *panorama)
{
    lights->panorama_uploads++;
    if (!panorama->pixels)
        return;
    const Image size = {.width = panorama->width, .height = panorama->height};
    const uint32_t levels = 1 + image_most_mipmaps(&size);
    texture_reserve(gpu, lights->panorama,
                    (TextureDesc){.format = GL_RGB9_E5,
                                  .width = size.width,
                                  .height = size.height,
                                  .levels = levels,
                                  .filter = GL_LINEAR});
    if (gl_has_fault(gpu->gl))
        return;
    const GLuint name = lights->panorama->name;
    glTextureParameteri(name, GL_TEXTURE_WRAP_S, GL_REPEAT);
    Panorama image = *panorama;
    for (uint32_t level = 0; level < levels; level++) {
        glTextureSubImage2D(name, (GLint)level, 0, 0, (GLsizei)image.width, (GLsizei)image.height,
                            GL_RGB, GL_FLOAT, image.pixels);
        const Panorama next = panorama_halved(&image);
        if (level > 0)
            free(image.pixels);
        image = next;
    }
    free(image.pixels);
}
