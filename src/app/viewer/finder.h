// Finds the objects whose node, mesh or material has a name that holds some text. It works a little
// in each frame, so that no scene is too large to type in. Knows no GL and no window.
#pragma once

#include "app/loaded_scene.h"

// It starts as zeros.
typedef struct {
    char text[256];   // UTF-8; ASCII letters match in either case
    uint32_t *found;  // objects, as an stb_ds array
    uint32_t current; // of those
    uint32_t next_object;
    bool is_done;
    struct {
        const char *key;
        bool value;
    } * verdicts; // by the names' addresses, so that a long name is searched once
} Finder;

void finder_free(Finder *finder);

// Each starts the search again.
void finder_type(Finder *finder, uint32_t character);
void finder_erase(Finder *finder); // the last character

// Goes on for about that long.
void finder_search(Finder *finder, const LoadedScene *loaded, double seconds);
