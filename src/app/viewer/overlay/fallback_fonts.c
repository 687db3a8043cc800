#include "app/viewer/overlay/fallback_fonts.h"

#include <stdatomic.h>

#include "base/memory.h"

enum { LARGEST_FONT = 1 << 28, SECONDS_TO_ASK = 10 };

// Windows has no fontconfig, but always has these.
static const char *const WINDOWS_FONTS[] = {"segoeui.ttf", "msyh.ttc",    "malgun.ttf",
                                            "Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf",
                                            "ebrima.ttf",  "seguisym.ttf"};

struct FontSearch {
    uint32_t character;
    SystemFont found; // has no file if there is none
    Thread *thread;
    atomic_bool is_done;
};

static bool try_font(FontSearch *search, const char *path)
{
    SystemFont font;
    if (!os_read_file(path, LARGEST_FONT, &font.file, &(Error){""}))
        return false;
    const int start = font.file.size >= 16 ? stbtt_GetFontOffsetForIndex(font.file.data, 0) : -1;
    const bool serves = start >= 0 && stbtt_InitFont(&font.info, font.file.data, start) &&
                        stbtt_FindGlyphIndex(&font.info, (int)search->character) > 0;
    if (serves)
        search->found = font;
    else
        free(font.file.data);
    return serves;
}

static void ask_fontconfig(FontSearch *search)
{
    char *pattern = format_text("sans:charset=%x:color=false", search->character);
    const Finished run =
        os_run((const char *[]){"fc-match", "--format=%{file}", pattern, NULL}, SECONDS_TO_ASK);
    if (run.status == 0)
        try_font(search, run.output);
    free(run.output);
    free(run.errors);
    free(pattern);
}

static void look_for_font(void *argument)
{
    FontSearch *search = argument;
    const char *windows = getenv("WINDIR");
    if (!windows)
        ask_fontconfig(search);
    for (size_t i = 0; windows && i < LENGTH(WINDOWS_FONTS) && !search->found.file.data; i++) {
        char *path = format_text("%s/Fonts/%s", windows, WINDOWS_FONTS[i]);
        try_font(search, path);
        free(path);
    }
    search->is_done = true;
}

static void end_search(FallbackFonts *fallbacks)
{
    FontSearch *search = fallbacks->search;
    os_thread_join(search->thread);
    if (search->found.file.data)
        arrput(fallbacks->fonts, search->found);
    free(search);
    fallbacks->search = NULL;
}

const stbtt_fontinfo *fallback_font_for(FallbackFonts *fallbacks, uint32_t character)
{
    if (fallbacks->search && fallbacks->search->is_done)
        end_search(fallbacks);
    for (uint32_t i = 0; i < count_of(fallbacks->fonts); i++)
        if (stbtt_FindGlyphIndex(&fallbacks->fonts[i].info, (int)character) > 0)
            return &fallbacks->fonts[i].info;
    if (!fallbacks->search && hmgeti(fallbacks->sought, character) < 0) {
        hmput(fallbacks->sought, character, true);
        fallbacks->search = allocate(1, sizeof(FontSearch));
        fallbacks->search->character = character;
        fallbacks->search->thread = os_thread_start(look_for_font, fallbacks->search);
    }
    return NULL;
}

void fallback_fonts_free(FallbackFonts *fallbacks)
{
    if (fallbacks->search)
        end_search(fallbacks);
    for (uint32_t i = 0; i < count_of(fallbacks->fonts); i++)
        free(fallbacks->fonts[i].file.data);
    arrfree(fallbacks->fonts);
    hmfree(fallbacks->sought);
}
