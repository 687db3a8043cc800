#include "lib/render/compute.h"

#include "lib/layout/dispatch.h"

void use_compute(Renderer *r, const char *path, const char *defines)
{
    pass_step(&r->reports, path);
    glUseProgram(programs_get(r->programs, &(ProgramName){{path}, defines}));
}

void use_depth(GLuint texture)
{
    glTextureBarrier(); // it is still attached to the framebuffer; no memory barrier covers that
    glBindTextureUnit(TEXTURE_DEPTH, texture);
}

void dispatch_items(uint32_t count)
{
    const DispatchCommand groups = dispatch_for(count, WORK_GROUP_SIZE);
    glDispatchCompute(groups.x, groups.y, groups.z);
}

void dispatch_pixels(const Target *target)
{
    glDispatchCompute(divide_rounding_up(target->width, 8), divide_rounding_up(target->height, 8),
                      1);
}

void dispatch_indirect(const Renderer *r, uint32_t binding, size_t offset)
{
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, r->buffers.storage[binding]);
    glDispatchComputeIndirect((GLintptr)offset);
}
