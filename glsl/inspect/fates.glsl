layout(std430, binding = BUFFER_FATES) buffer Fates { uint fates[]; };
