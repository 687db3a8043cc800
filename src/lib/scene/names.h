// What a scene's file calls its nodes, meshes and materials. Names stay on the CPU, beside the
// scene's arrays. Each is valid UTF-8 of any length, and may hold control characters.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint32_t Name; // where it starts in Names.text
enum { NO_NAME };      // reads as ""

// Of the objects from `first_object` to the next run. The mesh is named here too, since meshes that
// a file names apart become one if their geometry is the same.
typedef struct {
    uint32_t first_object;
    Name node, mesh;
} NamedRun;

// The arrays are stb_ds arrays. Whatever lies past their ends has no name.
typedef struct {
    char *text;
    NamedRun *runs; // in the order of their objects
    Name *meshes, *materials;
    uint32_t period; // if the objects are copies, how many make one copy
} Names;

void names_free(Names *names);

// Zeros, and bytes that are not UTF-8, become U+FFFD.
Name names_add(Names *names, const char *text, size_t length);
Name names_add_text(Names *names, const char *text);

void name_mesh(Names *names, uint32_t mesh, Name name);
void name_material(Names *names, uint32_t material, Name name);

const char *name_text(const Names *names, Name name);
const char *mesh_name(const Names *names, uint32_t mesh);
const char *material_name(const Names *names, uint32_t material);

// An object in no run, as those of the built-in scenes are, goes by the name of its mesh.
NamedRun object_names(const Names *names, uint32_t object, uint32_t mesh);
