// The picture, for compute shaders that write it: radiance, or the bytes of a view of data.
#include "picture/picture.glsl"

#ifdef SHOW_SHADED
layout(rgba16f, binding = IMAGE_COLOR) uniform image2D colors;
#else
layout(rgba8, binding = IMAGE_COLOR) uniform image2D colors;
#endif
