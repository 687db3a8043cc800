// Finds the files that a model names, as its author's Windows machine would have: backslashes
// separate folders too, and letter case does not matter.
#pragma once

#include <stdbool.h>

// Remembers the folders that it has listed, so that each is listed once.
typedef struct Resolver Resolver;

Resolver *resolver_create(void);
void resolver_destroy(Resolver *resolver);

typedef struct {
    const char *name;
    const char *beside[2]; // the files whose folders it may start from; the second may be NULL
    bool may_have_moved;   // as an absolute path always may
} FileName;

// The file's path, or where it should be if it is not there. The caller frees it.
//
// A file that has moved is found by the longest ending of its path that exists:
// C:\work\ship\textures\wood.png may now be textures/wood.png, or wood.png.
char *resolve_file(Resolver *resolver, FileName file);

// What follows the last separator.
const char *path_last_part(const char *path);
