layout(std430, binding = BUFFER_VISIBLE) readonly buffer Visible { uint visible[]; };
