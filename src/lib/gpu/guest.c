#include "lib/gpu/guest.h"

#include "base/memory.h"

// A frame may turn these on, or needs them off.
// clang-format off
static const GLenum SWITCHES[] = {
    GL_DEPTH_TEST, GL_CULL_FACE, GL_FRAMEBUFFER_SRGB, GL_DEPTH_CLAMP,
    GL_POLYGON_OFFSET_FILL, GL_DITHER, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP,
    GL_PRIMITIVE_RESTART, GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING, GL_POLYGON_SMOOTH,
    GL_TEXTURE_CUBE_MAP_SEAMLESS, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3, GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7};

// Single numbers. A binding is named after its target, and an unpack setting is set under its own name.
#define BUFFER_TARGETS(X)                                                                          \
    X(SHADER_STORAGE_BUFFER) X(UNIFORM_BUFFER) X(ATOMIC_COUNTER_BUFFER) X(DRAW_INDIRECT_BUFFER)    \
    X(DISPATCH_INDIRECT_BUFFER) X(PARAMETER_BUFFER) X(PIXEL_UNPACK_BUFFER)
#define UNPACK_SETTINGS(X)                                                                         \
    X(UNPACK_ROW_LENGTH) X(UNPACK_SKIP_ROWS) X(UNPACK_SKIP_PIXELS)                                 \
    X(UNPACK_SWAP_BYTES) X(UNPACK_IMAGE_HEIGHT) X(UNPACK_SKIP_IMAGES) X(UNPACK_COMPRESSED_BLOCK_SIZE)
#define OTHER_VALUES(X)                                                                            \
    X(CURRENT_PROGRAM) X(VERTEX_ARRAY_BINDING) X(DRAW_FRAMEBUFFER_BINDING)                         \
    X(READ_FRAMEBUFFER_BINDING) X(ACTIVE_TEXTURE) X(DEPTH_FUNC) X(DEPTH_WRITEMASK)                 \
    X(CULL_FACE_MODE) X(FRONT_FACE) X(CLIP_ORIGIN) X(CLIP_DEPTH_MODE) X(UNPACK_ALIGNMENT)
// clang-format on

#define INDEX(name) AT_##name,
#define NAME(name) GL_##name,
#define BINDING_NAME(name) GL_##name##_BINDING,
enum { BUFFER_TARGETS(INDEX) UNPACK_SETTINGS(INDEX) OTHER_VALUES(INDEX) VALUE_COUNT };
static const GLenum VALUES[] = {BUFFER_TARGETS(BINDING_NAME) UNPACK_SETTINGS(NAME)
                                    OTHER_VALUES(NAME)};
_Static_assert((int)VALUE_COUNT <= (int)GUEST_VALUES && LENGTH(SWITCHES) <= GUEST_SWITCHES,
               "room for all");

#define INDEXED_TARGET(name)                                                                       \
    {                                                                                              \
        GL_##name, GL_##name##_BINDING, GL_##name##_START, GL_##name##_SIZE                        \
    }
static const struct {
    GLenum target, binding, start, size;
} INDEXED[] = {INDEXED_TARGET(SHADER_STORAGE_BUFFER), INDEXED_TARGET(UNIFORM_BUFFER),
               INDEXED_TARGET(ATOMIC_COUNTER_BUFFER)};

// No pass binds another kind, or the name 0, which would empty every target of its unit.
static const GLenum TEXTURE_BINDINGS[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY};
static const GLenum TEXTURE_TARGETS[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY};
static const GLenum IMAGE_BINDINGS[] = {GL_IMAGE_BINDING_NAME,    GL_IMAGE_BINDING_LEVEL,
                                        GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
                                        GL_IMAGE_BINDING_ACCESS,  GL_IMAGE_BINDING_FORMAT};

static const GLenum BLENDING[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                  GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                  GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static void note_bindings(HostState *host)
{
    for (int kind = 0; kind < GUEST_BUFFER_TARGETS; kind++)
        for (GLuint i = 0; i < host->bindings[kind]; i++) {
            glGetIntegeri_v(INDEXED[kind].binding, i, &host->buffers[kind][i].name);
            if (!host->buffers[kind][i].name)
                continue;
            glGetInteger64i_v(INDEXED[kind].start, i, &host->buffers[kind][i].start);
            glGetInteger64i_v(INDEXED[kind].size, i, &host->buffers[kind][i].size);
        }
    for (GLuint unit = 0; unit < GUEST_TEXTURE_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_SAMPLER_BINDING, &host->samplers[unit]);
        for (int kind = 0; kind < GUEST_TEXTURE_TARGETS; kind++)
            glGetIntegerv(TEXTURE_BINDINGS[kind], &host->textures[unit][kind]);
    }
    for (GLuint unit = 0; unit < GUEST_IMAGE_UNITS; unit++)
        for (size_t i = 0; i < LENGTH(IMAGE_BINDINGS) && (i == 0 || host->images[unit][0]); i++)
            glGetIntegeri_v(IMAGE_BINDINGS[i], unit, &host->images[unit][i]);
}

static void restore_bindings(const HostState *host)
{
    for (int kind = 0; kind < GUEST_BUFFER_TARGETS; kind++) {
        glBindBuffersBase(INDEXED[kind].target, 0, (GLsizei)host->bindings[kind], NULL);
        for (GLuint i = 0; i < host->bindings[kind]; i++) {
            const GLuint name = (GLuint)host->buffers[kind][i].name;
            if (name && host->buffers[kind][i].size > 0)
                glBindBufferRange(INDEXED[kind].target, i, name, host->buffers[kind][i].start,
                                  host->buffers[kind][i].size);
            else if (name)
                glBindBufferBase(INDEXED[kind].target, i, name);
        }
    }
    for (GLuint unit = 0; unit < GUEST_TEXTURE_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (int kind = 0; kind < GUEST_TEXTURE_TARGETS; kind++)
            glBindTexture(TEXTURE_TARGETS[kind], (GLuint)host->textures[unit][kind]);
    }
    glBindSamplers(0, GUEST_TEXTURE_UNITS, (const GLuint *)host->samplers);
    glBindImageTextures(0, GUEST_IMAGE_UNITS, NULL);
    for (GLuint unit = 0; unit < GUEST_IMAGE_UNITS; unit++) {
        const GLint *image = host->images[unit];
        if (image[0])
            glBindImageTexture(unit, (GLuint)image[0], image[1], (GLboolean)image[2], image[3],
                               (GLenum)image[4], (GLenum)image[5]);
    }
}

void guest_enter(HostState *host, const Capabilities *can)
{
    *host = (HostState){.bindings = {MIN(can->storage_bindings, GUEST_BUFFERS), GUEST_BUFFERS, 1}};
    for (size_t i = 0; i < LENGTH(VALUES); i++)
        glGetIntegerv(VALUES[i], &host->values[i]);
    for (size_t i = 0; i < LENGTH(SWITCHES); i++) {
        host->switches[i] = glIsEnabled(SWITCHES[i]);
        glDisable(SWITCHES[i]);
    }
    for (GLuint i = 0; i < GUEST_DRAW_BUFFERS; i++) {
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, host->color_masks[i]);
        host->blends[i] = glIsEnabledi(GL_BLEND, i);
        for (size_t part = 0; part < LENGTH(BLENDING); part++)
            glGetIntegeri_v(BLENDING[part], i, (GLint *)&host->blending[i][part]);
    }
    glGetFloatv(GL_VIEWPORT, host->viewport);
    host->scissors = glIsEnabledi(GL_SCISSOR_TEST, 0);
    glGetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &host->polygon_offset[0]);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &host->polygon_offset[1]);
    if (glPolygonOffsetClamp) // which glPolygonOffset resets
        glGetFloatv(GL_POLYGON_OFFSET_CLAMP, &host->polygon_offset[2]);
    glGetDoublev(GL_DEPTH_RANGE, host->depth_range);
    note_bindings(host);

    glBindSamplers(0, GUEST_TEXTURE_UNITS, NULL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
#define RESET_UNPACKING(name) glPixelStorei(GL_##name, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    UNPACK_SETTINGS(RESET_UNPACKING)
    // A shader that has no output for a draw buffer leaves undefined values in it.
    for (GLuint i = 0; i < GUEST_DRAW_BUFFERS; i++)
        glColorMaski(i, i == 0, i == 0, i == 0, i == 0);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDepthRangeIndexed(0, 0, 1);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
}

void guest_leave(const HostState *host)
{
#define VALUE(name) ((GLuint)host->values[AT_##name])
    restore_bindings(host); // first, since it changes the plain bindings too
#define RESTORE_BUFFER(name) glBindBuffer(GL_##name, VALUE(name));
    BUFFER_TARGETS(RESTORE_BUFFER)
#define RESTORE_UNPACKING(name) glPixelStorei(GL_##name, host->values[AT_##name]);
    UNPACK_SETTINGS(RESTORE_UNPACKING)
    RESTORE_UNPACKING(UNPACK_ALIGNMENT)
    for (size_t i = 0; i < LENGTH(SWITCHES); i++)
        (host->switches[i] ? glEnable : glDisable)(SWITCHES[i]);
    for (GLuint i = 0; i < GUEST_DRAW_BUFFERS; i++) {
        const GLboolean *mask = host->color_masks[i];
        glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        (host->blends[i] ? glEnablei : glDisablei)(GL_BLEND, i);
        const GLenum *blending = host->blending[i];
        glBlendFuncSeparatei(i, blending[0], blending[1], blending[2], blending[3]);
        glBlendEquationSeparatei(i, blending[4], blending[5]);
    }
    glUseProgram(VALUE(CURRENT_PROGRAM));
    glBindVertexArray(VALUE(VERTEX_ARRAY_BINDING));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, VALUE(DRAW_FRAMEBUFFER_BINDING));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, VALUE(READ_FRAMEBUFFER_BINDING));
    glActiveTexture(VALUE(ACTIVE_TEXTURE));
    glDepthFunc(VALUE(DEPTH_FUNC));
    glDepthMask((GLboolean)VALUE(DEPTH_WRITEMASK));
    glCullFace(VALUE(CULL_FACE_MODE));
    glFrontFace(VALUE(FRONT_FACE));
    glClipControl(VALUE(CLIP_ORIGIN), VALUE(CLIP_DEPTH_MODE));
    glViewportIndexedfv(0, host->viewport);
    (host->scissors ? glEnablei : glDisablei)(GL_SCISSOR_TEST, 0);
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)host->polygon_mode[0]);
    const GLfloat *offset = host->polygon_offset;
    if (offset[2] != 0)
        glPolygonOffsetClamp(offset[0], offset[1], offset[2]);
    else
        glPolygonOffset(offset[0], offset[1]);
    glDepthRangeIndexed(0, host->depth_range[0], host->depth_range[1]);
}
