#include "occlusion/is_hidden.glsl"

// Whether a box of the object's mesh would add no pixel to the picture that the pyramid holds.
bool box_is_occluded(GpuObject object, vec3 center, vec3 extent)
{
    ScreenBox box;
    if (!project_box(object, center, extent, pyramid_view.to_clip, pyramid_view.eye, box))
        return false;
    return covers_no_pixel(box) || is_hidden(in_texels(box));
}

bool is_occluded(GpuObject object)
{
    return box_is_occluded(object, models[object.model].center, models[object.model].extent);
}
