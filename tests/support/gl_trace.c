#include "support/gl_trace.h"

#include <string.h>

#include "base/memory.h"

// GL's function pointers carry no context, so the listeners share these.
static Trace trace;
static Event next;
static struct {
    uint32_t key, value;
} * resources; // by twice GL's name, and one more for a texture
static uint32_t resource_count;
static bool is_drawing; // the last command was a draw with the program in use

static uint32_t resource_of(GLuint name, bool is_texture)
{
    const uint32_t key = 2 * name + is_texture;
    if (hmget(resources, key) == 0) {
        resource_count++;
        hmput(resources, key, resource_count);
    }
    return hmget(resources, key);
}

static void note(EventKind kind, GLbitfield bits, uint32_t resource)
{
    next.kind = kind;
    next.bits = bits;
    next.resource = resource;
    arrput(trace.events, next);
}

static void note_buffer(EventKind kind, GLbitfield bit, GLuint name)
{
    if (name)
        note(kind, bit, resource_of(name, false));
}

static void note_texture(EventKind kind, GLbitfield bit, GLuint name)
{
    if (name)
        note(kind, bit, resource_of(name, true));
}

static void start_command(GLuint program)
{
    is_drawing = false;
    next = (Event){.command = next.command + 1};
    if (program)
        glGetObjectLabel(GL_PROGRAM, program, sizeof next.program, NULL, next.program);
}

static GLuint current(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (GLuint)value;
}

static GLuint current_at(GLenum name, GLuint index)
{
    GLint value = 0;
    glGetIntegeri_v(name, index, &value);
    return (GLuint)value;
}

static GLuint count_of_kind(GLuint program, GLenum kind)
{
    GLint count = 0;
    glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static GLint property(GLuint program, GLenum kind, GLuint index, GLenum name)
{
    GLint value = 0;
    glGetProgramResourceiv(program, kind, index, 1, &name, 1, NULL, &value);
    return value;
}

// Whether any stage declares the block without `readonly`.
static bool may_store_to(GLuint program, const char *block)
{
    static char text[1 << 18];
    GLuint shaders[3];
    GLsizei count = 0;
    glGetAttachedShaders(program, 3, &count, shaders);
    char *declaration = format_text(" buffer %s {", block);
    bool stores = false;
    for (GLsizei i = 0; i < count; i++) {
        glGetShaderSource(shaders[i], sizeof text, NULL, text);
        for (const char *at = text; (at = strstr(at, declaration)); at++)
            stores |= strncmp(at - 8, "readonly", 8) != 0;
    }
    free(declaration);
    return stores;
}

static void note_blocks(GLuint program, GLenum kind, GLenum binding_name, GLbitfield bit)
{
    for (GLuint i = 0; i < count_of_kind(program, kind); i++) {
        const GLuint binding = (GLuint)property(program, kind, i, GL_BUFFER_BINDING);
        const GLuint buffer = current_at(binding_name, binding);
        bool stores = kind == GL_ATOMIC_COUNTER_BUFFER;
        if (kind == GL_SHADER_STORAGE_BLOCK) {
            char name[64];
            glGetProgramResourceName(program, kind, i, sizeof name, NULL, name);
            stores = may_store_to(program, name);
            trace.storage_bindings = MAX(trace.storage_bindings, binding + 1);
        }
        trace.unbound_blocks += buffer == 0;
        note_buffer(stores ? EVENT_STORE : EVENT_READ, bit, buffer);
    }
}

static GLuint attached(GLuint framebuffer, GLenum attachment)
{
    GLint name = 0;
    if (framebuffer)
        glGetNamedFramebufferAttachmentParameteriv(framebuffer, attachment,
                                                   GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
    return (GLuint)name;
}

static void note_sampler(GLuint unit, GLenum binding_name)
{
    const GLuint active = current(GL_ACTIVE_TEXTURE);
    glActiveTexture(GL_TEXTURE0 + unit);
    const GLuint texture = current(binding_name);
    glActiveTexture(active);
    note_texture(EVENT_READ, GL_TEXTURE_FETCH_BARRIER_BIT, texture);
    const GLuint framebuffer = current(GL_DRAW_FRAMEBUFFER_BINDING);
    if (texture == attached(framebuffer, GL_DEPTH_ATTACHMENT) ||
        texture == attached(framebuffer, GL_COLOR_ATTACHMENT0))
        note_texture(EVENT_FEEDBACK, 0, texture);
}

static void note_textures(GLuint program)
{
    for (GLuint i = 0; i < count_of_kind(program, GL_UNIFORM); i++) {
        const GLint type = property(program, GL_UNIFORM, i, GL_TYPE);
        const GLint location = property(program, GL_UNIFORM, i, GL_LOCATION);
        const bool is_image = type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_ARRAY;
        const bool is_flat = type == GL_SAMPLER_2D || type == GL_UNSIGNED_INT_SAMPLER_2D;
        const bool is_layered = type == GL_SAMPLER_2D_ARRAY || type == GL_SAMPLER_2D_ARRAY_SHADOW;
        const GLint length = property(program, GL_UNIFORM, i, GL_ARRAY_SIZE);
        for (GLint element = 0; (is_image || is_flat || is_layered) && element < length;
             element++) {
            GLint unit = 0;
            glGetUniformiv(program, location + element, &unit);
            if (is_image)
                note_texture(EVENT_STORE, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT,
                             current_at(GL_IMAGE_BINDING_NAME, (GLuint)unit));
            else
                note_sampler((GLuint)unit,
                             is_flat ? GL_TEXTURE_BINDING_2D : GL_TEXTURE_BINDING_2D_ARRAY);
        }
    }
}

static void note_attachments(GLuint framebuffer)
{
    note_texture(EVENT_RENDER, GL_FRAMEBUFFER_BARRIER_BIT,
                 attached(framebuffer, GL_COLOR_ATTACHMENT0));
    note_texture(EVENT_RENDER, GL_FRAMEBUFFER_BARRIER_BIT,
                 attached(framebuffer, GL_DEPTH_ATTACHMENT));
}

enum { DRAWS = 1, INDEXED = 2, INDIRECT = 4, COUNTED = 8 };

static void note_shaders(uint32_t how)
{
    const GLuint program = current(GL_CURRENT_PROGRAM);
    // A run of draws counts as one. All that any of them stores is the overdraw view's atomic sums,
    // which need no order.
    if (!is_drawing)
        start_command(program);
    is_drawing = how & DRAWS;
    trace.without_framebuffer +=
        glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE;
    note_blocks(program, GL_UNIFORM_BLOCK, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BARRIER_BIT);
    note_blocks(program, GL_SHADER_STORAGE_BLOCK, GL_SHADER_STORAGE_BUFFER_BINDING,
                GL_SHADER_STORAGE_BARRIER_BIT);
    note_blocks(program, GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING,
                GL_ATOMIC_COUNTER_BARRIER_BIT);
    note_textures(program);
    if (how & INDEXED)
        note_buffer(EVENT_READ, GL_ELEMENT_ARRAY_BARRIER_BIT,
                    current(GL_ELEMENT_ARRAY_BUFFER_BINDING));
    if (how & INDIRECT)
        note_buffer(EVENT_READ, GL_COMMAND_BARRIER_BIT,
                    current(how & DRAWS ? GL_DRAW_INDIRECT_BUFFER_BINDING
                                        : GL_DISPATCH_INDIRECT_BUFFER_BINDING));
    if (how & COUNTED)
        note_buffer(EVENT_READ, GL_COMMAND_BARRIER_BIT, current(GL_PARAMETER_BUFFER_BINDING));
    if (how & DRAWS)
        note_attachments(current(GL_DRAW_FRAMEBUFFER_BINDING));
}

static void note_buffer_update(GLuint a, GLuint b)
{
    start_command(0);
    note_buffer(EVENT_UPDATE, GL_BUFFER_UPDATE_BARRIER_BIT, a);
    note_buffer(EVENT_UPDATE, GL_BUFFER_UPDATE_BARRIER_BIT, b);
}

static void note_texture_update(GLuint texture)
{
    start_command(0);
    note_texture(EVENT_UPDATE, GL_TEXTURE_UPDATE_BARRIER_BIT, texture);
}

static void note_framebuffers(GLuint a, GLuint b)
{
    start_command(0);
    note_attachments(a);
    note_attachments(b);
}

// A driver may give the name to another.
static void note_deleted(GLsizei count, const GLuint *names, bool textures)
{
    for (GLsizei i = 0; i < count; i++)
        hmput(resources, 2 * names[i] + textures, 0);
}

// A view shares its texture's texels.
static void note_view(GLuint view, GLuint texture)
{
    const uint32_t resource = resource_of(texture, true);
    hmput(resources, 2 * view + 1, resource);
}

// For each call: its name, its parameters, its arguments and what to note of it.
// clang-format off
#define CALLS(X) \
    X(MemoryBarrier, (GLbitfield a), (a), note(EVENT_BARRIER, a, 0)) \
    X(UseProgram, (GLuint a), (a), is_drawing = false) \
    X(TextureBarrier, (void), (), note(EVENT_TEXTURE_BARRIER, 0, 0)) \
    X(DispatchCompute, (GLuint a, GLuint b, GLuint c), (a, b, c), note_shaders(0)) \
    X(DispatchComputeIndirect, (GLintptr a), (a), note_shaders(INDIRECT)) \
    X(DrawArrays, (GLenum a, GLint b, GLsizei c), (a, b, c), note_shaders(DRAWS)) \
    X(DrawArraysInstanced, (GLenum a, GLint b, GLsizei c, GLsizei d), (a, b, c, d), note_shaders(DRAWS)) \
    X(DrawArraysIndirect, (GLenum a, const void *b), (a, b), note_shaders(DRAWS | INDIRECT)) \
    X(DrawElementsIndirect, (GLenum a, GLenum b, const void *c), (a, b, c), note_shaders(DRAWS | INDEXED | INDIRECT)) \
    X(DrawElementsInstancedBaseVertexBaseInstance, (GLenum a, GLsizei b, GLenum c, const void *d, GLsizei e, GLint f, GLuint g), (a, b, c, d, e, f, g), note_shaders(DRAWS | INDEXED)) \
    X(MultiDrawElementsIndirectCount, (GLenum a, GLenum b, const void *c, GLintptr d, GLsizei e, GLsizei f), (a, b, c, d, e, f), note_shaders(DRAWS | INDEXED | INDIRECT | COUNTED)) \
    X(MultiDrawMeshTasksIndirectCountNV, (GLintptr a, GLintptr b, GLsizei c, GLsizei d), (a, b, c, d), note_shaders(DRAWS | INDIRECT | COUNTED)) \
    X(ClearNamedBufferSubData, (GLuint a, GLenum b, GLintptr c, GLsizeiptr d, GLenum e, GLenum f, const void *g), (a, b, c, d, e, f, g), note_buffer_update(a, 0)) \
    X(NamedBufferSubData, (GLuint a, GLintptr b, GLsizeiptr c, const void *d), (a, b, c, d), note_buffer_update(a, 0)) \
    X(GetNamedBufferSubData, (GLuint a, GLintptr b, GLsizeiptr c, void *d), (a, b, c, d), note_buffer_update(a, 0)) \
    X(CopyNamedBufferSubData, (GLuint a, GLuint b, GLintptr c, GLintptr d, GLsizeiptr e), (a, b, c, d, e), note_buffer_update(a, b)) \
    X(ClearTexImage, (GLuint a, GLint b, GLenum c, GLenum d, const void *e), (a, b, c, d, e), note_texture_update(a)) \
    X(GetTextureImage, (GLuint a, GLint b, GLenum c, GLenum d, GLsizei e, void *f), (a, b, c, d, e, f), note_texture_update(a)) \
    X(ClearNamedFramebufferfv, (GLuint a, GLenum b, GLint c, const GLfloat *d), (a, b, c, d), note_framebuffers(a, 0)) \
    X(BlitNamedFramebuffer, (GLuint a, GLuint b, GLint c, GLint d, GLint e, GLint f, GLint g, GLint h, GLint i, GLint j, GLbitfield k, GLenum l), (a, b, c, d, e, f, g, h, i, j, k, l), note_framebuffers(a, b)) \
    X(TextureView, (GLuint a, GLenum b, GLuint c, GLenum d, GLuint e, GLuint f, GLuint g, GLuint h), (a, b, c, d, e, f, g, h), note_view(a, c)) \
    X(DeleteBuffers, (GLsizei a, const GLuint *b), (a, b), note_deleted(a, b, false)) \
    X(DeleteTextures, (GLsizei a, const GLuint *b), (a, b), note_deleted(a, b, true))
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are lists
#define LISTENER(name, parameters, arguments, noting)                                              \
    static void(GLAD_API_PTR * real_##name) parameters;                                            \
    static void GLAD_API_PTR hear_##name parameters                                                \
    {                                                                                              \
        noting;                                                                                    \
        real_##name arguments;                                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)
CALLS(LISTENER)

#define LISTEN(name, ...) real_##name = glad_gl##name, glad_gl##name = hear_##name;
#define RESTORE(name, ...) glad_gl##name = real_##name;

void trace_begin(void)
{
    trace = (Trace){0};
    CALLS(LISTEN)
}

Trace trace_end(void)
{
    CALLS(RESTORE)
    hmfree(resources);
    resource_count = 0;
    return trace;
}
