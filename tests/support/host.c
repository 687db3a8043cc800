#include "support/host.h"

#include <string.h>

OdWorld *host_world(OdDesc desc)
{
    gpu_programs();
    desc.get_proc_address = find_gl_function;
    OdError error;
    OdWorld *world = od_create(&desc, &error);
    if (!world)
        stop_test("%s", error.message);
    return world;
}

static GLuint host_textures[2];

static GLuint host_framebuffer(void)
{
    static GLuint framebuffer;
    if (framebuffer)
        return framebuffer;
    gpu_programs();
    glCreateTextures(GL_TEXTURE_2D, 2, host_textures);
    glTextureStorage2D(host_textures[0], 1, GL_RGBA8, HOST_WIDTH, HOST_HEIGHT);
    glTextureStorage2D(host_textures[1], 1, GL_DEPTH_COMPONENT32F, HOST_WIDTH, HOST_HEIGHT);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, host_textures[0], 0);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, host_textures[1], 0);
    return framebuffer;
}

OdView host_view(float distance)
{
    OdView view = {.framebuffer = host_framebuffer(),
                   .width = HOST_WIDTH,
                   .height = HOST_HEIGHT,
                   .lod_error = -1,
                   .no_shadows = true,
                   .no_antialiasing = true,
                   .no_ambient_occlusion = true};
    const mat4s placement = glms_translate_make(v3(0, 0, -distance));
    const mat4s projection = glms_perspective(1, (float)HOST_WIDTH / HOST_HEIGHT, 0.5f, 500);
    memcpy(view.view, &placement, sizeof view.view);
    memcpy(view.projection, &projection, sizeof view.projection);
    return view;
}

HostPicture *host_draw(OdWorld *world, const OdView *view)
{
    assert_done(world, od_draw(world, view));
    HostPicture *picture = allocate(1, sizeof *picture);
    glGetTextureImage(host_textures[0], 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof picture->colors,
                      picture->colors);
    glGetTextureImage(host_textures[1], 0, GL_DEPTH_COMPONENT, GL_FLOAT, sizeof picture->depths,
                      picture->depths);
    Error error;
    assert_ok(gl_check(gpu_programs()->gl, &error), error);
    return picture;
}

uint32_t host_pixels_differing(const HostPicture *a, const HostPicture *b)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < HOST_PIXELS; i++)
        count += memcmp(a->colors[i], b->colors[i], 4) != 0 || a->depths[i] != b->depths[i];
    return count;
}

void assert_draws(OdWorld *world, const OdView *view, const HostPicture *picture)
{
    HostPicture *now = host_draw(world, view);
    assert_int_equal(host_pixels_differing(now, picture), 0);
    free(now);
}

OdMeshDesc host_ball(uint32_t rings, uint32_t seed, bool bends)
{
    static vec3s *positions, *normals;
    static vec2s *uvs;
    static uint32_t *indices;
    static OdInfluence *influences;
    static OdMorphDelta *deltas;
    const uint32_t sides = 2 * rings, count = (rings + 1) * (sides + 1);
    arrsetlen(positions, count);
    arrsetlen(normals, count);
    arrsetlen(uvs, count);
    arrsetlen(influences, 2 * (size_t)count);
    arrsetlen(deltas, count);
    arrsetlen(indices, 0);
    if (!influences)
        stop_test("a ball needs a ring");
    const float lumps = 0.04f * (float)(seed % 8);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t ring = i / (sides + 1), side = i % (sides + 1);
        uvs[i] = (vec2s){{(float)side / (float)sides, (float)ring / (float)rings}};
        const float round = 2 * GLM_PIf * uvs[i].x, down = GLM_PIf * uvs[i].y;
        normals[i] = v3(sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round));
        positions[i] = glms_vec3_scale(normals[i], 1 - lumps * sinf(3 * down));
        influences[2 * (size_t)i] = (OdInfluence){0, uvs[i].y};
        influences[2 * (size_t)i + 1] = (OdInfluence){1, 1 - uvs[i].y};
        deltas[i] = (OdMorphDelta){.position = {positions[i].x}};
        const uint32_t corners[] = {i, i + 1, i + sides + 1, i + 1, i + sides + 2, i + sides + 1};
        if (ring < rings && side < sides)
            memcpy(arraddnptr(indices, 6), corners, sizeof corners);
    }
    return (OdMeshDesc){count,
                        count_of(indices),
                        indices,
                        positions->raw,
                        normals->raw,
                        {uvs->raw},
                        .influences = bends ? influences : NULL,
                        .influence_count = 2,
                        .joint_count = 2,
                        .deltas = bends ? deltas : NULL,
                        .target_count = 1};
}

OdTransform host_place(float x, float y, float z, float scale)
{
    return (OdTransform){{{scale, 0, 0, x}, {0, scale, 0, y}, {0, 0, scale, z}}};
}

OdMaterial host_paint(OdWorld *world, float red, float green, float blue)
{
    OdMaterialDesc desc = od_material_defaults();
    memcpy(desc.base_color, (float[]){red, green, blue, 1}, sizeof desc.base_color);
    return od_material_add(world, &desc);
}

uint32_t live_gl_objects(void)
{
    uint32_t count = 0;
    for (GLuint name = 1; name < 200000; name++)
        count += (uint32_t)(glIsBuffer(name) + glIsTexture(name) + glIsFramebuffer(name) +
                            glIsSampler(name) + glIsVertexArray(name) + glIsQuery(name));
    return count;
}
