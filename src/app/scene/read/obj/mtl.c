#include "app/scene/read/obj/mtl.h"

#include <string.h>

#include "app/scene/read/faces/faces.h"
#include "app/scene/read/phong/phong.h"

// The keywords of each kind of map.
static const char *const MAP_KEYWORDS[PHONG_MAPS] = {[PHONG_DIFFUSE] = "map_kd",
                                                     [PHONG_EMISSIVE] = "map_ke map_emissive",
                                                     [PHONG_NORMAL] = "norm map_kn map_normal",
                                                     [PHONG_BUMP] = "bump map_bump",
                                                     [PHONG_OPACITY] = "map_d map_opacity"};

typedef struct {
    Word file;
    float scale[3], shift[3], bump_strength, base_and_gain[2];
    bool clamped;
    ImageChannel channel;
} MapStatement;

typedef struct {
    Reading *reading;
    const char *library;
    Text text;
    Phong phong;
    bool has_dissolve; // which counts for more than Tr
    MapStatement maps[PHONG_MAPS];
} MaterialParser;

// Reads as many as there are, up to `most`, and returns how many.
static int read_numbers(Text *text, float *values, int most)
{
    for (int count = 0; count < most; count++) {
        Text after = *text;
        double value;
        if (!word_real(text_word(&after), &value))
            return count;
        values[count] = float_or_zero(value);
        *text = after;
    }
    return most;
}

static ImageChannel channel_named(Word letter)
{
    static const char *const LETTERS[] = {[CHANNEL_RED] = "r",
                                          [CHANNEL_GREEN] = "g",
                                          [CHANNEL_BLUE] = "b",
                                          [CHANNEL_ALPHA] = "m",
                                          [CHANNEL_LUMINANCE] = "l"};
    for (ImageChannel channel = CHANNEL_RED; channel < LENGTH(LETTERS); channel++)
        if (word_is(letter, LETTERS[channel]))
            return channel;
    return CHANNEL_UNSTATED;
}

// Reads an option if one comes next.
static bool read_map_option(Text *text, MapStatement *map)
{
    Text after = *text;
    const Word option = text_word(&after);
    if (word_is(option, "-s"))
        read_numbers(&after, map->scale, 3);
    else if (word_is(option, "-o"))
        read_numbers(&after, map->shift, 3);
    else if (word_is(option, "-bm"))
        read_numbers(&after, &map->bump_strength, 1);
    else if (word_is(option, "-mm"))
        read_numbers(&after, map->base_and_gain, 2);
    else if (word_is(option, "-clamp"))
        map->clamped = word_is_among(text_word(&after), "on 1");
    else if (word_is(option, "-imfchan"))
        map->channel = channel_named(text_word(&after));
    else if (word_is_among(option, "-t -boost -texres"))
        read_numbers(&after, (float[3]){0}, 3);
    else if (word_is_among(option, "-blendu -blendv -cc -type -colorspace"))
        text_word(&after);
    else
        return false;
    *text = after;
    return true;
}

// Options belong before the file's name, but some programs write them after it.
static MapStatement read_map(Text *text)
{
    MapStatement map = {.scale = {1, 1, 1}, .bump_strength = 1, .base_and_gain = {0, 1}};
    while (read_map_option(text, &map))
        continue;
    const Word rest = text_name(text);
    Text words = {.next = rest.start, .end = rest.start + rest.length};
    const char *end = rest.start;
    while (!read_map_option(&words, &map) && text_word(&words).length > 0)
        end = words.next;
    while (read_map_option(&words, &map))
        continue;
    map.file = word_unquoted((Word){rest.start, (size_t)(end - rest.start)});
    return map;
}

static void note_unused_map(MaterialParser *parser)
{
    char *name = word_copy(read_map(&parser->text).file);
    char *path = phong_find_file(parser->reading, name, parser->library);
    reading_note_file(parser->reading, path);
    free(path);
    free(name);
}

// Green and blue may be left out, for a grey.
static bool read_color(Text *text, vec3s *color)
{
    Text after = *text;
    const bool is_xyz = word_is(text_word(&after), "xyz");
    if (is_xyz)
        *text = after;
    vec3s value;
    const int count = read_numbers(text, value.raw, 3);
    if (count != 1 && count != 3)
        return false;
    if (count == 1)
        value.y = value.z = value.x;
    *color = !is_xyz ? value
                     : v3(glms_vec3_dot(value, v3(3.2406f, -1.5372f, -0.4986f)),
                          glms_vec3_dot(value, v3(-0.9689f, 1.8758f, 0.0415f)),
                          glms_vec3_dot(value, v3(0.0557f, -0.2040f, 1.0570f)));
    return true;
}

static bool read_dissolve(MaterialParser *parser)
{
    Text after = parser->text;
    if (word_is(text_word(&after), "-halo"))
        parser->text = after;
    parser->has_dissolve = true;
    return read_numbers(&parser->text, &parser->phong.opacity, 1);
}

static bool read_transparency(MaterialParser *parser)
{
    float transparency;
    if (!read_numbers(&parser->text, &transparency, 1))
        return false;
    parser->phong.opacity = 1 - transparency;
    return true;
}

// Returns whether it is understood. The many statements that onedraw has no use for all are.
static bool read_statement(MaterialParser *parser, Word keyword)
{
    Text *text = &parser->text;
    Phong *phong = &parser->phong;
    if (word_is(keyword, "kd"))
        return read_color(text, &phong->diffuse);
    if (word_is(keyword, "ke"))
        return read_color(text, &phong->emissive);
    if (word_is(keyword, "ns"))
        return read_numbers(text, &phong->shininess, 1);
    if (word_is(keyword, "pr"))
        return read_numbers(text, &phong->roughness, 1);
    if (word_is(keyword, "pm"))
        return read_numbers(text, &phong->metallic, 1);
    if (word_is(keyword, "d"))
        return read_dissolve(parser);
    if (word_is(keyword, "tr"))
        return parser->has_dissolve || read_transparency(parser);
    for (int kind = 0; kind < PHONG_MAPS; kind++) {
        if (word_is_among(keyword, MAP_KEYWORDS[kind])) {
            parser->maps[kind] = read_map(text);
            return true;
        }
    }
    if (parser->reading->options.files &&
        (word_is((Word){keyword.start, MIN(keyword.length, 4)}, "map_") ||
         word_is_among(keyword, "disp decal refl")))
        note_unused_map(parser);
    return true;
}

static PhongMap convert_map(const MaterialParser *parser, PhongMapKind kind)
{
    const MapStatement *statement = &parser->maps[kind];
    char *name = word_copy(statement->file);
    Map map = map_of_image(phong_image_file(parser->reading, name, parser->library));
    free(name);
    if (statement->clamped)
        map.sampler = (Sampler){.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
    phong_place_map(&map, statement->scale, statement->shift);
    const bool is_relief = kind == PHONG_NORMAL || kind == PHONG_BUMP;
    return (PhongMap){.map = map,
                      .strength =
                          statement->base_and_gain[1] * (is_relief ? statement->bump_strength : 1),
                      .channel = statement->channel};
}

static uint32_t add_material(MtlDefinition definition, Reading *reading)
{
    MaterialParser parser = {.reading = reading,
                             .library = definition.library,
                             .text = definition.text,
                             .phong = phong_plain()};
    bool warned = false;
    for (Word keyword;
         (keyword = text_any_word(&parser.text)).length > 0 && !word_is(keyword, "newmtl");
         text_skip_line(&parser.text)) {
        if (!read_statement(&parser, keyword) && !warned) {
            reading_warn(reading,
                         format_text("%s: line %u: %.*s is ignored: it needs numbers",
                                     parser.library, parser.text.line, SHOW_WORD(keyword)));
            warned = true;
        }
    }
    // No surface reflects twice the light that it gets, so this is a colour from 0 to 255.
    if (glms_vec3_max(parser.phong.diffuse) >= 2)
        parser.phong.diffuse = glms_vec3_divs(parser.phong.diffuse, UINT8_MAX);
    for (PhongMapKind kind = 0; kind < PHONG_MAPS; kind++)
        if (parser.maps[kind].file.length > 0)
            parser.phong.maps[kind] = convert_map(&parser, kind);
    return phong_add(reading, &parser.phong);
}

uint32_t mtl_use(MtlLibraries *libraries, const char *name, Reading *reading)
{
    const ptrdiff_t index = libraries->definitions ? shgeti(libraries->definitions, name) : -1;
    return index < 0 ? NONE : add_material(libraries->definitions[index].value, reading);
}

static void leave_out(MtlLibraries *libraries, const Error *cause, Reading *reading)
{
    reading_warn(reading, format_text("its materials are left out: %s", cause->text));
    libraries->incomplete = true;
}

// Takes the path and the bytes. Of two materials with one name, the first counts.
static void add_library(MtlLibraries *libraries, char *path, Bytes file, Reading *reading)
{
    shput(libraries->files, path, file);
    if (!file.data)
        return;
    Text text = text_start(file);
    text.wavefront_marks = true;
    if (text_is_binary(&text, file.size)) {
        Error cause;
        error_set(&cause, "%s: it is binary or UTF-16; save it as UTF-8", path);
        leave_out(libraries, &cause, reading);
        return;
    }
    if (!libraries->definitions)
        sh_new_strdup(libraries->definitions);
    for (Word keyword; (keyword = text_any_word(&text)).length > 0;) {
        char *name = word_is(keyword, "newmtl") ? word_copy(text_name(&text)) : NULL;
        text_skip_line(&text);
        if (name && shgeti(libraries->definitions, name) < 0)
            shput(libraries->definitions, name, ((MtlDefinition){path, text}));
        free(name);
    }
}

// A pair of files that has been renamed still holds the old name.
static char *find_library(const Reading *reading, const char *name)
{
    char *path = phong_find_file(reading, name, NULL);
    if (os_is_file(path))
        return path;
    const char *model = path_last_part(reading->path);
    char *twin_name = format_text("%.*smtl", (int)(strlen(model) - strlen("obj")), model);
    char *twin = reading_resolve(reading, twin_name);
    free(twin_name);
    const bool found = os_is_file(twin);
    free(found ? path : twin);
    return found ? twin : path;
}

static void load(MtlLibraries *libraries, Word word, Reading *reading)
{
    char *name = word_copy(word), *path = find_library(reading, name);
    free(name);
    if (shgeti(libraries->files, path) >= 0) {
        free(path);
        return;
    }
    Bytes file = {0};
    Error cause;
    if (!reading_load(reading, path, false, &file, &cause))
        leave_out(libraries, &cause, reading);
    add_library(libraries, path, file, reading);
}

// Blanks separate names, but are also found within them. So a name ends at a quote or in ".mtl".
void mtl_load(MtlLibraries *libraries, Word names, Reading *reading)
{
    Text text = {.next = names.start, .end = names.start + names.length};
    const char *start = NULL;
    for (Word word; (word = text_word(&text)).length > 0;) {
        start = start ? start : word.start;
        const bool ends = *start == '"'
                              ? text.next[-1] == '"'
                              : word.length >= 4 && word_is((Word){text.next - 4, 4}, ".mtl");
        if (ends || text.next == text.end) {
            load(libraries, word_unquoted((Word){start, (size_t)(text.next - start)}), reading);
            start = NULL;
        }
    }
}

void mtl_free(MtlLibraries *libraries)
{
    for (size_t i = 0; i < shlenu(libraries->files); i++) {
        free(libraries->files[i].key);
    }
    shfree(libraries->files);
    shfree(libraries->definitions);
}
