layout(std430) readonly buffer Visible { uint visible[]; };
