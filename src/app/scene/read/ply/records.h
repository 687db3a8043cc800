// PLY's container ("The PLY Polygon File Format", Turk, 1994): a header that declares elements and
// their properties, and then a record of numbers for each. Pointers to several things are stb_ds
// arrays.
#pragma once

#include "app/scene/read/text.h"

typedef struct {
    uint8_t size; // in bytes; 0 for no type
    bool is_signed, is_real;
} PlyType;

typedef struct {
    Word name;
    PlyType type;
    PlyType count_type;    // if it is a list
    uint32_t first, count; // its values in the latest record
} PlyProperty;

typedef struct {
    Word name;
    uint64_t count;
    PlyProperty *properties;
} PlyElement;

typedef struct {
    Reading *reading;
    PlyElement *elements;
    Word *textures; // the files that "comment TextureFile" names
    bool is_text, big_endian;
    Text body;      // what is left of it, be it text or binary
    double *values; // of the latest record
} PlyFile;

// Reads the header. Call ply_close, even if it fails.
bool ply_open(PlyFile *ply, Bytes file, Reading *reading);
void ply_close(PlyFile *ply);

// Reads the next record, which is one of that element.
bool ply_read_record(PlyFile *ply, PlyElement *element);

// The first with one of these names, which are in lower case with spaces between, or NULL.
const PlyProperty *ply_find_number(const PlyElement *element, const char *names);
const PlyProperty *ply_find_list(const PlyElement *element, const char *names);
