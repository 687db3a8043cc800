// Records and binding numbers that C and GLSL share.
