// What a linked program expects from its pass, as the driver reports it. Shaders give their blocks
// no binding numbers: each program numbers its own from 0, so no frame needs more bindings than its
// largest shader has blocks.
#pragma once

#include "lib/gpu/context.h"

enum { MAX_BLOCKS = 16, MAX_PARAMETERS = 4 };

typedef struct {
    uint64_t hash;
    char text[32];
} BlockName;

typedef struct {
    BlockName names[MAX_BLOCKS]; // by binding
    uint32_t count;
} Blocks;

typedef struct {
    GLuint name;
    Blocks storage, uniforms;
    bool has_parameter[MAX_PARAMETERS]; // a uint uniform at that location
} Program;

uint64_t block_hash(const char *name);

// Numbers the blocks of a program that has just linked. Fails if it has too many.
bool program_reflect(Program *program, GLuint name, const Capabilities *can, Error *error);
