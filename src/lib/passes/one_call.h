#pragma once

#include <stddef.h>

#include <glad/gl.h>

void one_call(GLuint commands, size_t command_bytes, GLuint counters, size_t count_offset);
