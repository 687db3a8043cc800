// A rehearsal with make-believe samplers, which note what is asked of them. It needs no bindless
// textures, and a wrong handle, which can crash a GPU, does no harm.
#define CASE MapCase
#include "labs/probe.glsl"

struct PretendSampler {
    uvec2 handle;
};

const vec2 UV = vec2(0.25, 0.75), DX = vec2(0.5, 0.125), DY = vec2(0.0625, 0.375);
const vec4 TEXEL = vec4(0.125, 0.25, 0.5, 0.75);

uvec2 sampled_handle = uvec2(0);
bool saw_uv = false, saw_gradients = false;

vec4 pretend_to_sample(PretendSampler map, vec2 uv, vec2 dx, vec2 dy)
{
    sampled_handle = map.handle;
    saw_uv = uv == UV;
    saw_gradients = dx == DX && dy == DY;
    return TEXEL;
}

#define sampler2D PretendSampler
#define textureGrad(map, uv, dx, dy) pretend_to_sample(map, uv, dx, dy)
#define textureLod(map, uv, level) pretend_to_sample(map, uv, vec2(0), vec2(0))
#define texture(map, uv) pretend_to_sample(map, uv, vec2(0), vec2(0))

// Whatever else is defined, the table is to include maps_bindless.glsl.
#undef BOUND_PER_CALL
#define BINDLESS
#include "shading/material_table.glsl"

void probe_run(inout MapCase it)
{
    it.returns_sample = uint(sample_map(it.material, it.slot, Footprint(UV, DX, DY)) == TEXEL);
    it.handle = uint[2](sampled_handle.x, sampled_handle.y);
    it.uses_uv = uint(saw_uv);
    it.uses_gradients = uint(saw_gradients);
}
