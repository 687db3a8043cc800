// A pass is one program with all that it reads and writes. bind_pass binds those resources and no
// others, and issues the barriers that follow from how each was last used. No other code in a frame
// binds a buffer to a shader or places a barrier.
#pragma once

#include "lib/gpu/buffers.h"
#include "lib/gpu/textures.h"
#include "lib/layout/dispatch.h"

// A place in a buffer at which the GPU has written a command or a count.
typedef struct {
    Buffer *buffer;
    size_t offset;
} Indirect;

// The unit is one of glsl/shared/units.h.
typedef struct {
    uint32_t unit;
    Texture *texture;
    uint32_t level; // of an image
    GLenum format;  // to take its bits as; 0 for its own
} BoundTexture;

typedef enum { BLEND_OFF, BLEND_ALPHA } Blend;

// Where a pass that draws puts its triangles, and how. Zeros cull back faces, and test and write
// reversed depth.
typedef struct {
    Texture *color, *depth;
    uint32_t layer;
    Blend blend;
    bool encodes_srgb;
    bool keeps_depth, ignores_depth;
    bool draws_back_faces;
    bool for_shadows; // clamps depth instead of clipping it, and biases it by the slope
} RasterState;

// Any entry of a list may be NULL. A buffer that this variant's shaders do not declare is left out.
typedef struct Pass Pass;
struct Pass {
    const char *shaders[MAX_STAGES]; // paths in glsl/, as literals
    Variant variant;
    const Pass *base; // adds its variant and its resources to these

    Buffer *reads[20];  // uniform blocks, and storage blocks that are declared readonly
    Buffer *writes[12]; // all other storage blocks
    Buffer *counter;    // behind the atomic_uint
    BoundTexture samples[8];
    BoundTexture images[6];
    uint32_t parameters[MAX_PARAMETERS]; // for the uint uniforms at the first locations

    // To dispatch: a number of work groups, from the CPU or from the GPU.
    DispatchCommand groups;
    Indirect indirect; // or a draw's commands

    // To draw
    RasterState raster;
    GLuint vertex_array; // or 0 for no vertices
    Buffer *indices, *draw_count;
    size_t draw_count_offset;
};

// For a pass that draws: its caller then makes the draw calls. False after any fault, such as a
// shader that does not compile, or one with a block that the pass does not list.
bool bind_pass(Gpu *gpu, const Pass *pass);

// For a compute pass: binds and dispatches it.
void run_pass(Gpu *gpu, const Pass *pass);

// Clears the depth that passes with this state draw into, to infinitely far.
void clear_depth(Gpu *gpu, const RasterState *raster);

// An invocation per item, for a shader that includes core/dispatch.glsl.
static inline DispatchCommand per_item(uint32_t count)
{
    return dispatch_for(count, WORK_GROUP_SIZE);
}

// An invocation per texel, in work groups of 8 x 8.
static inline DispatchCommand per_texel(const Texture *texture)
{
    return (DispatchCommand){divide_rounding_up(texture->desc.width, 8),
                             divide_rounding_up(texture->desc.height, 8), 1};
}

void gpu_destroy(Gpu *gpu);
