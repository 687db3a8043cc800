#include "lib/gpu/context.h"

#include <string.h>

#include "base/memory.h"
#include "shared/units.h"

enum { NO_FAULT, WRITING_FAULT, HAS_FAULT };

// What `--core` needs beyond GL 4.5's guarantees. Other shaders that need more fail to link.
#define NEED(name, least)                                                                          \
    {                                                                                              \
#name, name, least                                                                         \
    }
static const struct {
    const char *text;
    GLenum name;
    uint32_t least;
} NEEDS[] = {
    NEED(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, 6),
    NEED(GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS, 10),
};

static const char OUT_OF_MEMORY[] = "out of GPU memory; try a smaller scene or --size";
static const char CONTEXT_LOST[] = "the GL context was lost: the driver reset the GPU";

void gl_fail(Gl *gl, const Error *fault)
{
    int expected = NO_FAULT; // a driver may call back from any thread
    if (atomic_compare_exchange_strong(&gl->fault_state, &expected, WRITING_FAULT)) {
        gl->fault = *fault;
        gl->fault_state = HAS_FAULT;
    }
}

void gl_fail_for_memory(Gl *gl)
{
    Error fault;
    error_set(&fault, "%s", OUT_OF_MEMORY);
    gl_fail(gl, &fault);
}

bool gl_has_fault(const Gl *gl)
{
    return gl->fault_state == HAS_FAULT;
}

bool gl_take_fault(Gl *gl, Error *error)
{
    if (!gl_has_fault(gl))
        return true;
    *error = gl->fault;
    gl->fault_state = NO_FAULT;
    return false;
}

bool gl_check(Gl *gl, Error *error)
{
    const GLenum code = gl->is_ours ? glGetError() : GL_NO_ERROR;
    const bool clean = gl_take_fault(gl, error);
    if (code == GL_CONTEXT_LOST || glGetGraphicsResetStatus() != GL_NO_ERROR)
        return failure(error, "%s", CONTEXT_LOST);
    if (code == GL_OUT_OF_MEMORY)
        return failure(error, "%s", OUT_OF_MEMORY);
    if (clean && code != GL_NO_ERROR)
        return failure(error, "GL error 0x%04x", code);
    return clean;
}

bool gl_fault_is_memory(const Error *fault)
{
    return strstr(fault->text, OUT_OF_MEMORY) || strstr(fault->text, "this driver allows a buffer");
}

bool gl_fault_is_fatal(const Error *fault)
{
    return strstr(fault->text, OUT_OF_MEMORY) || strstr(fault->text, CONTEXT_LOST);
}

static void GLAD_API_PTR hear_driver(GLenum source, GLenum type, GLuint id, GLenum severity,
                                     GLsizei length, const GLchar *message, const void *gl)
{
    (void)type, (void)id, (void)severity, (void)length;
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) // the program's own log says it better
        return;
    Error fault;
    if (strstr(message, "OUT_OF_MEMORY"))
        error_set(&fault, "%s", OUT_OF_MEMORY);
    else
        error_set(&fault, "GL error: %s", message);
    gl_fail((Gl *)gl, &fault);
}

void gl_own(Gl *gl)
{
    gl->is_ours = true;
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
    glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DONT_CARE, 0, NULL,
                          GL_TRUE);
    glDebugMessageCallback(hear_driver, gl);
    glEnable(GL_DEBUG_OUTPUT);
}

static uint32_t limit(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (uint32_t)value;
}

static bool has_extension(const char *name)
{
    for (uint32_t i = limit(GL_NUM_EXTENSIONS); i-- > 0;)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), name) == 0)
            return true;
    return false;
}

bool renderer_is_software(const char *renderer)
{
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
}

// Before release 24.1, Mesa's Intel driver writes a command for each of a multi-draw's
// `maxdrawcount` on the CPU, whatever the count turns out to be. Its driver for Haswell and
// Cherryview still does.
static bool loops_over_max_draw_count(const Capabilities *can)
{
    const char *mesa = strstr(can->version_text, "Mesa ");
    if (!mesa || !strstr(can->renderer, "Intel"))
        return false;
    if (strstr(can->renderer, "(HSW") || strstr(can->renderer, "(CHV") ||
        strstr(can->renderer, "(BSW"))
        return true;
    char *dot;
    const long year = strtol(mesa + strlen("Mesa "), &dot, 10);
    return year < 24 || (year == 24 && strncmp(dot, ".0.", 3) == 0);
}

static void query_capabilities(Capabilities *can)
{
    can->software = renderer_is_software(can->renderer);
    can->most_clustered_instances = loops_over_max_draw_count(can) ? 1024 : UINT32_MAX;
    can->bindless = GLAD_GL_ARB_bindless_texture;
    can->atomics_64 = GLAD_GL_NV_shader_atomic_int64 && GLAD_GL_ARB_gpu_shader_int64;
    can->nv_mesh_shaders = GLAD_GL_NV_mesh_shader;
    can->ext_mesh_shaders = has_extension("GL_EXT_mesh_shader");
    can->is_zink = strstr(can->renderer, "zink");
    // zink has a fixed table of 1,024 handles, and crashes past it.
    can->most_bindless_handles = can->is_zink ? 1000 : UINT32_MAX;

    GLint64 block_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    // Some drivers sign-extend 2 GiB and more; 4 GiB must not become 0.
    can->storage_block_bytes = (uint32_t)MIN(block_bytes, (GLint64)UINT32_MAX);
    if (GLAD_GL_NVX_gpu_memory_info)
        can->memory_bytes = (uint64_t)limit(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX) << 10;
    can->storage_bindings = limit(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS);
    const uint32_t samplers =
        MIN(limit(GL_MAX_TEXTURE_IMAGE_UNITS), limit(GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS));
    const bool has_enough =
        samplers >= GUARANTEED_SAMPLERS + TEXTURE_ARRAY_COUNT - FEW_TEXTURE_ARRAYS;
    can->texture_arrays = has_enough ? TEXTURE_ARRAY_COUNT : FEW_TEXTURE_ARRAYS;
    can->texture_size = limit(GL_MAX_TEXTURE_SIZE);
    can->array_layers = limit(GL_MAX_ARRAY_TEXTURE_LAYERS);
    can->subpixel_bits = limit(GL_SUBPIXEL_BITS);
    if (can->software) // zink reports 4, and its software rasteriser has 8
        can->subpixel_bits = 8;

    can->anisotropy = 1; // in software it would cost more than the rest of the frame
    if (!can->software && (can->version >= 46 || GLAD_GL_ARB_texture_filter_anisotropic))
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &can->anisotropy);
}

static const char *what_is_missing(int version)
{
    if (version < 45)
        return "OpenGL 4.5 or later";
    if (version == 45 && !GLAD_GL_ARB_indirect_parameters)
        return "OpenGL 4.6 or GL_ARB_indirect_parameters";
    if (version == 45 && !GLAD_GL_ARB_shader_draw_parameters)
        return "OpenGL 4.6 or GL_ARB_shader_draw_parameters";
    return NULL;
}

static bool check_limits(const char *renderer, Error *error)
{
    for (size_t i = 0; i < LENGTH(NEEDS); i++)
        if (limit(NEEDS[i].name) < NEEDS[i].least)
            return failure(error, "%s has a %s of %u, and onedraw needs %u", renderer,
                           NEEDS[i].text, limit(NEEDS[i].name), NEEDS[i].least);
    return true;
}

bool gl_adopt(Gl *gl, GLADloadfunc load, Error *error)
{
    const int loaded = gladLoadGL(load);
    if (!loaded)
        return failure(error, "cannot load OpenGL's functions: is a context current?");
    *gl = (Gl){.can = {.renderer = (const char *)glGetString(GL_RENDERER),
                       .version_text = (const char *)glGetString(GL_VERSION),
                       .version = GLAD_VERSION_MAJOR(loaded) * 10 + GLAD_VERSION_MINOR(loaded)}};
    const char *missing = what_is_missing(gl->can.version);
    if (missing)
        return failure(error, "the driver is too old: %s has OpenGL %s, and onedraw needs %s",
                       gl->can.renderer, gl->can.version_text, missing);
    if (!check_limits(gl->can.renderer, error))
        return false;
    if (gl->can.version == 45) { // the same functions, under their names from before 4.6
        glMultiDrawElementsIndirectCount = glMultiDrawElementsIndirectCountARB;
        glMultiDrawArraysIndirectCount = glMultiDrawArraysIndirectCountARB;
    }

    query_capabilities(&gl->can);
    if (gl->can.ext_mesh_shaders && !gl->can.nv_mesh_shaders) // the loader predates it
        glMultiDrawMeshTasksIndirectCountNV = (PFNGLMULTIDRAWMESHTASKSINDIRECTCOUNTNVPROC)load(
            "glMultiDrawMeshTasksIndirectCountEXT");
    return true;
}
