// assimp does not notice that a PLY or an STL file is cut short: it repeats the last line, drops
// the rest, or loops. Both formats say how much is to come, so that is checked first.
#include <ctype.h>
#include <string.h>

#include "app/scene/read/import/import.h"
#include "app/scene/read/import/steps.h"

enum { STL_HEADER = 84, STL_TRIANGLE = 50, STL_ENDING = 1024 };

// A property is `size` bytes; a list is a count of `count_size` bytes and that many of them.
typedef struct {
    uint32_t size, count_size;
} Field;

typedef struct {
    uint64_t count;
    Field *fields;
} Element;

typedef struct {
    Element *elements;
    bool ascii, big_endian;
    const uint8_t *next, *end;
} Ply;

static uint32_t size_of_type(const char *type)
{
    if (strstr(type, "char") || strstr(type, "8"))
        return 1;
    if (strstr(type, "short") || strstr(type, "16"))
        return 2;
    return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

static bool is_line_end(uint8_t byte)
{
    return byte == '\n' || byte == '\r';
}

static void skip_line(Ply *ply)
{
    while (ply->next < ply->end && !is_line_end(*ply->next))
        ply->next++;
    ply->next += ply->next[0] == '\r' && ply->next[1] == '\n'; // a zero byte follows the file
    ply->next += ply->next < ply->end;
}

static bool read_header(Ply *ply)
{
    while (ply->next < ply->end) {
        const char *start = (const char *)ply->next;
        char line[128] = "", words[4][32] = {""};
        skip_line(ply);
        memcpy(line, start, MIN((size_t)((const char *)ply->next - start), sizeof line - 1));
        sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
        if (strcmp(words[0], "end_header") == 0)
            return true;
        if (strcmp(words[0], "format") == 0) {
            ply->ascii = strcmp(words[1], "ascii") == 0;
            ply->big_endian = strcmp(words[1], "binary_big_endian") == 0;
        } else if (strcmp(words[0], "element") == 0) {
            arrput(ply->elements, ((Element){strtoull(words[2], NULL, 10), NULL}));
        } else if (strcmp(words[0], "property") == 0 && ply->elements) {
            const bool list = strcmp(words[1], "list") == 0;
            const Field field = {size_of_type(words[list ? 3 : 1]),
                                 list ? size_of_type(words[2]) : 0};
            arrput(arrlast(ply->elements).fields, field);
        }
    }
    return false;
}

static bool skip_text_field(Ply *ply, Field field)
{
    for (uint64_t word = 0, words = 1; word < words; word++) {
        while (isspace(*ply->next))
            ply->next++;
        if (ply->next == ply->end)
            return false;
        if (word == 0 && field.count_size > 0)
            words += (uint32_t)strtoul((const char *)ply->next, NULL, 10);
        while (ply->next < ply->end && !isspace(*ply->next))
            ply->next++;
    }
    return true;
}

static bool skip_binary_field(Ply *ply, Field field)
{
    const size_t left = (size_t)(ply->end - ply->next);
    if (left < field.count_size)
        return false;
    uint64_t count = field.count_size == 0;
    for (uint32_t i = 0; i < field.count_size; i++)
        count = count << 8 | ply->next[ply->big_endian ? i : field.count_size - 1 - i];
    if (count > (left - field.count_size) / field.size)
        return false;
    ply->next += field.count_size + count * field.size;
    return true;
}

static bool skip_element(Ply *ply, const Element *element)
{
    for (uint64_t i = 0; i < element->count && element->fields; i++)
        for (uint32_t k = 0; k < count_of(element->fields); k++)
            if (!(ply->ascii ? skip_text_field : skip_binary_field)(ply, element->fields[k]))
                return false;
    return true;
}

// Binary files may start with "solid" too, so only the size tells the two kinds apart.
bool import_is_binary_stl(const Reading *reading, Bytes file)
{
    uint32_t triangles = 0;
    if (file.size >= STL_HEADER)
        memcpy(&triangles, file.data + STL_HEADER - sizeof triangles, sizeof triangles);
    return reading_is(reading, ".stl") &&
           file.size == STL_HEADER + (uint64_t)triangles * STL_TRIANGLE;
}

static bool prepare_stl(const Reading *reading, Bytes file)
{
    if (!import_is_binary_stl(reading, file))
        return strstr((const char *)file.data + file.size - MIN(file.size, STL_ENDING), "endsolid");
    // A byte-order mark is part of the header here, and load.c must not take it off.
    memset(file.data, ' ', byte_order_mark_size(file.data, file.size));
    return true;
}

// After a header that ends in LF, assimp drops a first binary byte that happens to be an LF too.
// After CR LF it does not.
static void protect_first_byte(Bytes *file, size_t body)
{
    if (file->data[body] != '\n' || file->data[body - 2] == '\r')
        return;
    uint8_t *longer = allocate(file->size + 2, 1);
    memcpy(longer, file->data, body - 1);
    longer[body - 1] = '\r';
    memcpy(longer + body, file->data + body - 1, file->size - body + 1);
    *file = (Bytes){longer, file->size + 1};
}

static bool prepare_ply(Bytes *file)
{
    Ply ply = {.next = file->data, .end = file->data + file->size};
    bool complete = read_header(&ply);
    if (complete && !ply.ascii)
        protect_first_byte(file, (size_t)(ply.next - file->data));
    for (uint32_t i = 0; i < count_of(ply.elements); i++) {
        complete = complete && skip_element(&ply, &ply.elements[i]);
        arrfree(ply.elements[i].fields);
    }
    arrfree(ply.elements);
    return complete;
}

// assimp compares the name of each object with all those before it, but not that of a group, and
// makes a node of either.
static void turn_objects_into_groups(Bytes file)
{
    for (size_t i = 1; i < file.size; i++)
        if (file.data[i] == 'o' && is_line_end(file.data[i - 1]) && isblank(file.data[i + 1]))
            file.data[i] = 'g';
}

bool import_prepare(Reading *reading, Bytes *file)
{
    if (reading_is(reading, ".obj"))
        turn_objects_into_groups(*file);
    if (reading_is(reading, ".ply") && !prepare_ply(file))
        return refuse(reading, "it is cut short, or not PLY: it holds less than a header declares");
    if (reading_is(reading, ".stl") && !prepare_stl(reading, *file))
        return refuse(reading, "it is cut short, or not STL: it has neither \"endsolid\" nor the "
                               "size that a binary header declares");
    return true;
}
