#include "lib/gpu/pass.h"

#include <string.h>

// What a pass uses. It is noted once the barriers are issued, so that no pass waits for itself.
typedef struct {
    Usage *used[64], *written[32];
    uint32_t used_count, written_count;
} Uses;

static void will_use(Gpu *gpu, Uses *uses, Usage *usage, GLbitfield bit)
{
    barriers_before_use(&gpu->barriers, usage, bit);
    uses->used[uses->used_count++] = usage;
}

static void will_store(Gpu *gpu, Uses *uses, Usage *usage, GLbitfield bit)
{
    barriers_before_store(&gpu->barriers, usage, bit);
    uses->written[uses->written_count++] = usage;
}

static void note_uses(Gpu *gpu, const Uses *uses)
{
    const uint64_t pass = ++gpu->barriers.passes;
    for (uint32_t i = 0; i < uses->used_count; i++)
        uses->used[i]->used = pass;
    for (uint32_t i = 0; i < uses->written_count; i++)
        *uses->written[i] = (Usage){pass, pass};
}

static Buffer *find_in(Buffer *const *list, size_t length, const BlockName *block)
{
    for (size_t i = 0; i < length; i++)
        if (list[i] && list[i]->bytes > 0 &&
            (list[i]->desc.block == block->hash || list[i]->desc.second_block == block->hash))
            return list[i];
    return NULL;
}

static Buffer *find_buffer(const Pass *pass, const BlockName *block, bool *is_written)
{
    for (; pass; pass = pass->base) {
        Buffer *buffer = find_in(pass->writes, LENGTH(pass->writes), block);
        *is_written = buffer != NULL;
        if (buffer || (buffer = find_in(pass->reads, LENGTH(pass->reads), block)))
            return buffer;
    }
    return NULL;
}

// A program's blocks have the bindings from 0 up, in their order.
static bool bind_blocks(Gpu *gpu, const Pass *pass, GLenum target, const Blocks *blocks, Uses *uses)
{
    const GLbitfield bit =
        target == GL_UNIFORM_BUFFER ? GL_UNIFORM_BARRIER_BIT : GL_SHADER_STORAGE_BARRIER_BIT;
    GLuint names[MAX_BLOCKS];
    for (uint32_t i = 0; i < blocks->count; i++) {
        bool is_written;
        Buffer *buffer = find_buffer(pass, &blocks->names[i], &is_written);
        if (!buffer) {
            Error fault;
            error_set(&fault, "glsl/%s declares the block %s, which its pass does not have",
                      pass->shaders[0], blocks->names[i].text);
            gl_fail(gpu->gl, &fault);
            return false;
        }
        (is_written ? will_store : will_use)(gpu, uses, &buffer->usage, bit);
        names[i] = buffer->name;
    }
    if (blocks->count > 0)
        glBindBuffersBase(target, 0, (GLsizei)blocks->count, names);
    return true;
}

static void bind_sampled(Gpu *gpu, const BoundTexture *use, bool draws, Uses *uses)
{
    // No memory barrier covers a texture that is still attached to the framebuffer (section 9.3.1).
    const bool attached = use->texture == gpu->bound.depth || use->texture == gpu->bound.color;
    if (attached && gpu->drawn_to_bound && !draws) {
        glTextureBarrier();
        gpu->drawn_to_bound = false;
    }
    will_use(gpu, uses, &use->texture->usage, GL_TEXTURE_FETCH_BARRIER_BIT);
    if (use->texture->name) // 0 would unbind a host's other kinds of texture too
        glBindTextureUnit(use->unit, use->texture->name);
}

static void bind_image(Gpu *gpu, const BoundTexture *use, Uses *uses)
{
    const TextureDesc *desc = &use->texture->desc;
    const GLenum own_format = desc->format == GL_SRGB8_ALPHA8 ? GL_RGBA8 : desc->format;
    will_store(gpu, uses, &use->texture->usage, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    // A store to a level that the texture lacks does nothing.
    glBindImageTexture(use->unit, use->level < MAX(desc->levels, 1) ? use->texture->image : 0,
                       (GLint)use->level, desc->layers > 0, 0, GL_READ_WRITE,
                       use->format ? use->format : own_format);
}

static void bind_textures_of(Gpu *gpu, const Pass *pass, bool draws, Uses *uses)
{
    for (; pass; pass = pass->base) {
        for (size_t i = 0; i < LENGTH(pass->samples); i++)
            if (pass->samples[i].texture)
                bind_sampled(gpu, &pass->samples[i], draws, uses);
        for (size_t i = 0; i < LENGTH(pass->images); i++)
            if (pass->images[i].texture)
                bind_image(gpu, &pass->images[i], uses);
    }
}

static void enable(GLenum capability, bool on)
{
    (on ? glEnable : glDisable)(capability);
}

// Also issues the barriers found so far, together with the framebuffer's own.
static GLuint bind_attachments(Gpu *gpu, const RasterState *raster)
{
    const GLuint framebuffer = framebuffer_bind(gpu, raster->color, raster->depth, raster->layer);
    glDisablei(GL_SCISSOR_TEST, 0);
    glDepthMask(!raster->keeps_depth);
    if (raster->depth && !raster->keeps_depth)
        raster->depth->mark = 0;
    return framebuffer;
}

static void set_raster_state(const RasterState *raster)
{
    const TextureDesc *size = raster->color ? &raster->color->desc : &raster->depth->desc;
    glViewportIndexedf(0, 0, 0, (float)size->width, (float)size->height);
    enable(GL_DEPTH_TEST, !raster->ignores_depth);
    enable(GL_CULL_FACE, !raster->draws_back_faces);
    enable(GL_FRAMEBUFFER_SRGB, raster->encodes_srgb);
    enable(GL_DEPTH_CLAMP, raster->for_shadows);
    enable(GL_POLYGON_OFFSET_FILL, raster->for_shadows);
    enable(GL_BLEND, raster->blend != BLEND_OFF);
    if (raster->blend == BLEND_ALPHA)
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

static void bind_draw_inputs(Gpu *gpu, const Pass *pass, Uses *uses)
{
    if (!pass->vertex_array && !gpu->no_vertices)
        glCreateVertexArrays(1, &gpu->no_vertices);
    glBindVertexArray(pass->vertex_array ? pass->vertex_array : gpu->no_vertices);
    if (pass->indices)
        will_use(gpu, uses, &pass->indices->usage, GL_ELEMENT_ARRAY_BARRIER_BIT);
    if (pass->draw_count)
        will_use(gpu, uses, &pass->draw_count->usage, GL_COMMAND_BARRIER_BIT);
    // Even if there is none: Mesa takes any indirect draw's count from a bound buffer.
    glBindBuffer(GL_PARAMETER_BUFFER, pass->draw_count ? pass->draw_count->name : 0);
}

// So that only a scene with pages pays for the branches that read them.
static bool reads_pages(const Pass *pass)
{
    for (; pass; pass = pass->base)
        for (size_t i = 0; i < LENGTH(pass->reads); i++)
            if (pass->reads[i] && pass->reads[i]->desc.flags & BUFFER_DEFINES_PAGES)
                return pass->reads[i]->bytes > 0;
    return false;
}

static const Program *use_program(Gpu *gpu, const Pass *pass)
{
    ProgramName name = {.variant = pass->variant};
    name.variant.options |= reads_pages(pass) ? WITH_PAGES : 0;
    memcpy(name.stages, pass->shaders, sizeof name.stages);
    for (const Pass *base = pass->base; base; base = base->base) {
        name.variant.options |= base->variant.options;
        name.variant.features |= base->variant.features;
        name.variant.arrays |= base->variant.arrays;
        name.variant.show = base->variant.show;
    }
    if (gpu->timeline)
        timeline_note_shader(gpu->timeline, pass->shaders[0]);
    const Program *program = programs_get(gpu->programs, &name);
    if (!program)
        return NULL;
    glUseProgram(program->name);
    for (GLint location = 0; location < MAX_PARAMETERS; location++)
        if (program->has_parameter[location])
            glUniform1ui(location, pass->parameters[location]);
    return program;
}

bool bind_pass(Gpu *gpu, const Pass *pass)
{
    const bool draws = pass->raster.color || pass->raster.depth;
    // Within one batch, zink can lose a draw's bindings over the dispatches before it.
    if (gpu->gl->can.is_zink && draws != gpu->last_pass_drew)
        glFlush();
    gpu->last_pass_drew = draws;
    const Program *program = use_program(gpu, pass);
    Uses uses;
    uses.used_count = uses.written_count = 0;
    if (!program || !bind_blocks(gpu, pass, GL_SHADER_STORAGE_BUFFER, &program->storage, &uses) ||
        !bind_blocks(gpu, pass, GL_UNIFORM_BUFFER, &program->uniforms, &uses))
        return false;
    bind_textures_of(gpu, pass, draws, &uses);
    if (pass->counter) {
        will_store(gpu, &uses, &pass->counter->usage, GL_ATOMIC_COUNTER_BARRIER_BIT);
        glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, pass->counter->name);
    }
    if (pass->indirect.buffer) {
        will_use(gpu, &uses, &pass->indirect.buffer->usage, GL_COMMAND_BARRIER_BIT);
        glBindBuffer(draws ? GL_DRAW_INDIRECT_BUFFER : GL_DISPATCH_INDIRECT_BUFFER,
                     pass->indirect.buffer->name);
    }

    if (draws) {
        bind_draw_inputs(gpu, pass, &uses);
        bind_attachments(gpu, &pass->raster);
        set_raster_state(&pass->raster);
    } else if (!gpu->bound.name) { // even a dispatch needs a complete framebuffer (section 9.4.4)
        framebuffer_bind(gpu, NULL, NULL, 0);
    }
    barriers_issue(&gpu->barriers);
    note_uses(gpu, &uses);
    return true;
}

void run_pass(Gpu *gpu, const Pass *pass)
{
    if (!bind_pass(gpu, pass))
        return;
    if (pass->indirect.buffer)
        glDispatchComputeIndirect((GLintptr)pass->indirect.offset);
    else
        glDispatchCompute(pass->groups.x, pass->groups.y, pass->groups.z);
}

void clear_depth(Gpu *gpu, const RasterState *raster)
{
    glUseProgram(0); // NVIDIA checks the last program's textures even on a clear
    glClearNamedFramebufferfv(bind_attachments(gpu, raster), GL_DEPTH, 0, &(float){0});
}

void gpu_destroy(Gpu *gpu)
{
    buffers_destroy(gpu);
    textures_destroy(gpu);
    glDeleteVertexArrays(1, &gpu->no_vertices);
}
