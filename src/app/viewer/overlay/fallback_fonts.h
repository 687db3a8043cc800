// The system's fonts, for characters that the embedded one lacks. They are looked for and read on a
// thread, so that no frame waits for the disk.
#pragma once

#include <stb/stb_truetype.h>

#include "base/os.h"

typedef struct {
    Bytes file;
    stbtt_fontinfo info;
} SystemFont;

typedef struct FontSearch FontSearch;

// It starts as zeros.
typedef struct {
    SystemFont *fonts; // an stb_ds array
    struct {
        uint32_t key;
        bool value;
    } * sought; // characters, as an stb_ds hash map
    FontSearch *search;
} FallbackFonts;

// One that has the character, until the next call. NULL if none has, or none is found yet.
const stbtt_fontinfo *fallback_font_for(FallbackFonts *fallbacks, uint32_t character);

void fallback_fonts_free(FallbackFonts *fallbacks);
