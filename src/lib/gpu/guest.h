// For a context that is another program's: its GL state is noted and set to GL's defaults before
// our calls, and put back after them.
#pragma once

#include "lib/gpu/context.h"

enum {
    GUEST_SWITCHES = 32,
    GUEST_VALUES = 48,
    GUEST_BUFFER_TARGETS = 3,
    GUEST_BUFFERS = 16,
    GUEST_TEXTURE_TARGETS = 2,
    GUEST_TEXTURE_UNITS = 32,
    GUEST_IMAGE_UNITS = 8,
    GUEST_DRAW_BUFFERS = 8
};

typedef struct {
    GLuint bindings[GUEST_BUFFER_TARGETS]; // how many of each target are noted
    GLboolean switches[GUEST_SWITCHES];
    GLint values[GUEST_VALUES];
    GLboolean scissors;
    GLint polygon_mode[2];
    GLfloat viewport[4], polygon_offset[3];
    GLdouble depth_range[2];
    GLboolean color_masks[GUEST_DRAW_BUFFERS][4], blends[GUEST_DRAW_BUFFERS];
    GLenum blending[GUEST_DRAW_BUFFERS][6];
    struct {
        GLint name;
        GLint64 start, size;
    } buffers[GUEST_BUFFER_TARGETS][GUEST_BUFFERS];
    GLint textures[GUEST_TEXTURE_UNITS][GUEST_TEXTURE_TARGETS], samplers[GUEST_TEXTURE_UNITS];
    GLint images[GUEST_IMAGE_UNITS][6];
} HostState;

void guest_enter(HostState *host, const Capabilities *can);
void guest_leave(const HostState *host);
