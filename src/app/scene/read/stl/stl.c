// "StereoLithography Interface Specification" (3D Systems, 1989). Its normals are not read: they
// are the faces' own, or wrong.
#include "app/scene/read/stl/stl.h"

#include <inttypes.h>
#include <string.h>

#include "app/scene/read/faces/faces.h"
#include "app/scene/read/text.h"

// In bytes. A binary file is a title, a count, and for each triangle a normal, three corners and
// two spare bytes.
enum { TITLE = 80, HEADER = 84, TRIANGLE = 50, CORNERS_AT = 12, SPARE_AT = 48 };

enum { RECENT_BITS = 16 };

typedef struct {
    Faces faces;
    uint32_t *recent; // positions, by their hash
} Solids;

// STL repeats a position for each of about six triangles, which are usually near one another in the
// file. Finding those repeats here saves most of the memory, and leaves little for welding.
static void add_corner(Solids *solids, Point position, uint32_t color)
{
    Faces *faces = &solids->faces;
    uint64_t bits[3], hash = 0;
    memcpy(bits, position.of, sizeof bits);
    for (int axis = 0; axis < 3; axis++)
        hash = (hash ^ hash >> 32 ^ bits[axis]) * UINT64_C(0x9e3779b97f4a7c15); // Fibonacci hashing
    uint32_t *index = &solids->recent[hash >> (64 - RECENT_BITS)];
    const double *found = *index < count_of(faces->positions) ? faces->positions[*index].of : NULL;
    if (!found || found[0] != position.of[0] || found[1] != position.of[1] ||
        found[2] != position.of[2]) {
        *index = count_of(faces->positions);
        arrput(faces->positions, position);
    }
    arrput(arrlast(faces->groups).corners, ((FaceCorner){*index, NONE, NONE, color}));
}

static uint64_t declared_count(Bytes file)
{
    uint32_t count;
    memcpy(&count, file.data + TITLE, sizeof count);
    return count;
}

bool stl_fits_binary_header(Bytes file)
{
    return file.size >= HEADER && declared_count(file) <= (file.size - HEADER) / TRIANGLE;
}

// Programs that write as they go leave the count at zero.
static uint64_t count_triangles(Bytes file, Reading *reading)
{
    const uint64_t declared = declared_count(file);
    uint64_t held = (file.size - HEADER) / TRIANGLE;
    while (held > declared && memcmp(file.data + HEADER + (held - 1) * TRIANGLE,
                                     (uint8_t[TRIANGLE]){0}, TRIANGLE) == 0)
        held--; // padding
    if (held == 0 && file.size >= HEADER + TRIANGLE)
        reading_fail(reading, "it is damaged: it holds only zeros after its title");
    if (declared > 0 && held > declared && (file.size - HEADER) % TRIANGLE == 0)
        reading_warn(reading, format_text("its header declares %" PRIu64 " triangles, so %" PRIu64
                                          " more are left out",
                                          declared, held - declared));
    return declared > 0 ? declared : held;
}

// Materialise Magics puts "COLOR=" and the part's colour in the title. NULL if it is not there.
static const uint8_t *find_part_color(Bytes file)
{
    for (size_t i = 0; i + strlen("COLOR=rgba") <= TITLE; i++)
        if (memcmp(file.data + i, "COLOR=", strlen("COLOR=")) == 0)
            return file.data + i + strlen("COLOR=");
    return NULL;
}

// The spare bytes may hold five bits a channel. For VisCAM and SolidView blue is lowest, and the
// top bit says that there is a colour. For Magics red is, and that bit says to use the part's.
static uint32_t read_color(Faces *faces, const uint8_t *spare, const uint8_t *part_color)
{
    const uint32_t bits = spare[0] | (uint32_t)spare[1] << 8;
    const float low = (float)(bits & 31), middle = (float)(bits >> 5 & 31),
                high = (float)(bits >> 10 & 31);
    if (!part_color && !(bits >> 15))
        return NONE;
    const vec3s color =
        !part_color  ? glms_vec3_divs(v3(high, middle, low), 31)
        : bits >> 15 ? glms_vec3_divs(v3(part_color[0], part_color[1], part_color[2]), UINT8_MAX)
                     : glms_vec3_divs(v3(low, middle, high), 31);
    arrput(faces->colors, color);
    return count_of(faces->colors) - 1;
}

static void read_binary(Solids *solids, Bytes file, Reading *reading)
{
    Faces *faces = &solids->faces;
    const uint64_t count = count_triangles(file, reading);
    if (count > LIMIT_TRIANGLES)
        reading_reserve_mesh(reading, 0, count); // refuses it before the work
    const uint8_t *part_color = find_part_color(file);
    faces_add_group(faces, NONE);
    for (uint64_t i = 0; i < count && !reading->failed; i++) {
        const uint8_t *triangle = file.data + HEADER + i * TRIANGLE;
        const uint32_t color = read_color(faces, triangle + SPARE_AT, part_color);
        float corners[3][3];
        memcpy(corners, triangle + CORNERS_AT, sizeof corners);
        for (int k = 0; k < 3; k++)
            add_corner(
                solids,
                (Point){{(double)corners[k][0], (double)corners[k][1], (double)corners[k][2]}},
                color);
        faces_close(faces, faces->groups, reading);
    }
}

// A name runs to the end of its line, unless the next facet or solid starts there.
static Word read_name(Text *text)
{
    Word name = {text->next, 0};
    for (Text after = *text;; *text = after) {
        const Word word = text_word(&after);
        Text further = after;
        if (word.length == 0 || (word_is(word, "facet") && word_is(text_word(&further), "normal")))
            return name;
        name.start = name.length > 0 ? name.start : word.start;
        name.length = (size_t)(word.start - name.start) + word.length;
    }
}

static void read_vertex(Solids *solids, Text *text, Reading *reading)
{
    Point position;
    for (int axis = 0; axis < 3; axis++)
        position.of[axis] = text_real(text, text_any_word(text), reading);
    add_corner(solids, position, NONE);
}

static void close_facet(Faces *faces, const Text *text, Reading *reading)
{
    FaceGroup *group = &arrlast(faces->groups);
    const uint32_t size = count_of(group->corners) - group->closed;
    if (size == 1 || size == 2)
        reading_fail(reading, "line %u: a facet has fewer than 3 vertices", text->line);
    faces_close(faces, group, reading);
}

// Only "solid", "vertex" and the ends matter. Each solid becomes an object.
static void read_text(Solids *solids, Text text, Reading *reading)
{
    Faces *faces = &solids->faces;
    bool complete = false;
    faces_add_group(faces, NONE);
    for (Word word; !reading->failed && (word = text_any_word(&text)).length > 0;) {
        if (word_is(word, "vertex")) {
            read_vertex(solids, &text, reading);
            complete = false;
            continue;
        }
        if (word_is(word, "solid")) {
            const Word name = read_name(&text);
            arrlast(faces->groups).name = names_add(&reading->scene.names, name.start, name.length);
        } else if (word.length >= 3 && word_is((Word){word.start, 3}, "end")) {
            const Word ended =
                word.length > 3 ? (Word){word.start + 3, word.length - 3} : text_word(&text);
            close_facet(faces, &text, reading);
            if (ended.length >= 5 && word_is((Word){ended.start, 5}, "solid")) {
                read_name(&text);
                complete = true;
                if (arrlast(faces->groups).closed > 0)
                    faces_add_group(faces, NONE);
            }
        } else if (word_is(word, "facet")) {
            close_facet(faces, &text, reading);
            complete = false;
        }
    }
    if (!complete)
        reading_fail(reading, "it is cut short, or not STL: it does not end with \"endsolid\"");
}

bool stl_read(Reading *reading, Bytes file)
{
    // A binary title may start with "solid" too. But a count has a zero byte, or else is so large
    // that no text happens to match it.
    const Text text = text_start(file);
    const bool fits = stl_fits_binary_header(file);
    const bool binary = text_is_binary(&text, HEADER + TRIANGLE) ||
                        (fits && declared_count(file) < 1 << 24) ||
                        (fits && file.size == HEADER + declared_count(file) * TRIANGLE);
    Solids solids = {.recent = allocate(1 << RECENT_BITS, sizeof(uint32_t))};
    if (binary && fits)
        read_binary(&solids, file, reading);
    else if (binary && file.size >= HEADER)
        reading_fail(reading,
                     "it is cut short, or not STL: its header declares %" PRIu64
                     " triangles, and it holds %zu",
                     declared_count(file), (file.size - HEADER) / TRIANGLE);
    else
        read_text(&solids, text, reading);
    free(solids.recent);
    return faces_finish(&solids.faces, reading);
}
