#include "app/scene/read/ply/records.h"

#include <inttypes.h>
#include <string.h>

static PlyType read_type(PlyFile *ply, Word word)
{
    static const struct {
        const char *names;
        PlyType type;
    } TYPES[] = {{"char int8", {1, true, false}},    {"uchar uint8", {1, false, false}},
                 {"short int16", {2, true, false}},  {"ushort uint16", {2, false, false}},
                 {"int int32", {4, true, false}},    {"uint uint32", {4, false, false}},
                 {"int64", {8, true, false}},        {"uint64", {8, false, false}},
                 {"float float32", {4, true, true}}, {"double float64", {8, true, true}}};
    for (size_t i = 0; i < LENGTH(TYPES); i++)
        if (word_is_among(word, TYPES[i].names))
            return TYPES[i].type;
    reading_fail(ply->reading, "line %u: \"%.*s\" is not a type", ply->body.line, SHOW_WORD(word));
    return TYPES[0].type;
}

static void read_property(PlyFile *ply)
{
    PlyProperty property = {0};
    Word type = text_word(&ply->body);
    if (word_is(type, "list")) {
        property.count_type = read_type(ply, text_word(&ply->body));
        type = text_word(&ply->body);
    }
    property.type = read_type(ply, type);
    property.name = text_word(&ply->body);
    if (ply->elements)
        arrput(arrlast(ply->elements).properties, property);
    else
        reading_fail(ply->reading, "line %u: a property has no element", ply->body.line);
}

static void read_element(PlyFile *ply)
{
    const Word name = text_word(&ply->body), word = text_word(&ply->body);
    int64_t count = 0;
    if (!word_integer(word, &count) || count < 0)
        reading_fail(ply->reading, "line %u: \"%.*s\" is not a count", ply->body.line,
                     SHOW_WORD(word));
    arrput(ply->elements, ((PlyElement){.name = name, .count = (uint64_t)count}));
}

static void read_format(PlyFile *ply)
{
    const Word format = text_word(&ply->body);
    ply->is_text = word_is(format, "ascii");
    ply->big_endian = word_is(format, "binary_big_endian");
    if (!ply->is_text && !ply->big_endian && !word_is(format, "binary_little_endian"))
        reading_fail(ply->reading, "line %u: \"%.*s\" is not a format of PLY", ply->body.line,
                     SHOW_WORD(format));
}

static bool has_end_of_header(Text text)
{
    for (Word keyword; (keyword = text_any_word(&text)).length > 0; text_skip_line(&text))
        if (word_is(keyword, "end_header"))
            return true;
    return false;
}

// Lines that it does not know are taken for comments: old exporters leave the keyword out.
static bool read_header(PlyFile *ply)
{
    Text *text = &ply->body;
    if (!has_end_of_header(*text))
        return refuse(ply->reading, "it is cut short: its header has no \"end_header\"");
    for (; !ply->reading->failed; text_skip_line(text)) {
        const Word keyword = text_any_word(text);
        if (word_is(keyword, "end_header"))
            return true;
        if (word_is(keyword, "format"))
            read_format(ply);
        else if (word_is(keyword, "element"))
            read_element(ply);
        else if (word_is(keyword, "property"))
            read_property(ply);
        else if (word_is(keyword, "comment") && word_is(text_word(text), "texturefile"))
            arrput(ply->textures, text_name(text));
    }
    return false;
}

// So that no count is trusted further than the file could hold it.
static bool check_counts(const PlyFile *ply)
{
    const uint64_t size = (uint64_t)(ply->body.end - ply->body.next);
    for (uint32_t i = 0; i < count_of(ply->elements); i++) {
        const PlyElement *element = &ply->elements[i];
        if (element->properties && element->count > size / count_of(element->properties))
            return refuse(ply->reading,
                          "it is cut short: its header declares %" PRIu64 " of \"%.*s\"",
                          element->count, SHOW_WORD(element->name));
    }
    return true;
}

bool ply_open(PlyFile *ply, Bytes file, Reading *reading)
{
    *ply = (PlyFile){.reading = reading, .body = text_start(file), .is_text = true};
    Text *text = &ply->body;
    if (!word_is(text_any_word(text), "ply"))
        return refuse(reading, "it is not a PLY file: it does not start with \"ply\"");
    text_skip_line(text);
    const bool lines_end_in_cr = text->next[-1] == '\r';
    if (!read_header(ply))
        return false;
    text_skip_line(text);
    if (!ply->is_text) {
        text->end = (const char *)file.data + file.size;
        text->next -= lines_end_in_cr && memcmp(text->next - 2, "\r\n", 2) == 0; // that LF is data
    }
    return check_counts(ply);
}

void ply_close(PlyFile *ply)
{
    for (uint32_t i = 0; i < count_of(ply->elements); i++)
        arrfree(ply->elements[i].properties);
    arrfree(ply->elements);
    arrfree(ply->textures);
    arrfree(ply->values);
}

static double read_binary_value(PlyFile *ply, PlyType type)
{
    if (ply->body.end - ply->body.next < type.size)
        return refuse(ply->reading, "it is cut short: it holds less than its header declares");
    const uint8_t *bytes = (const uint8_t *)ply->body.next;
    ply->body.next += type.size;
    union {
        uint64_t bits;
        double real;
    } wide = {0};
    for (int i = 0; i < type.size; i++)
        wide.bits = wide.bits << 8 | bytes[ply->big_endian ? i : type.size - 1 - i];
    const union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    if (type.is_real)
        return type.size == sizeof(float) ? (double)narrow.real : wide.real;
    const uint64_t sign = type.is_signed ? (UINT64_C(1) << 8 * type.size) / 2 : 0;
    return (double)(int64_t)((wide.bits ^ sign) - sign);
}

// In text each record has a line to itself.
static double read_value(PlyFile *ply, PlyType type, bool starts_record)
{
    if (!ply->is_text)
        return read_binary_value(ply, type);
    const Word word = starts_record ? text_any_word(&ply->body) : text_word(&ply->body);
    return text_real(&ply->body, word, ply->reading);
}

bool ply_read_record(PlyFile *ply, PlyElement *element)
{
    uint32_t total = 0;
    for (uint32_t index = 0; index < count_of(element->properties); index++) {
        PlyProperty *property = &element->properties[index];
        const bool is_list = property->count_type.size > 0;
        const double count = is_list ? read_value(ply, property->count_type, index == 0) : 1;
        if (!(count >= 0 &&
              count <= (double)MIN(ply->body.end - ply->body.next + 1, LIMIT_TRIANGLES - total)) ||
            count != (uint32_t)count)
            return refuse(ply->reading,
                          "it is cut short or damaged: a list in \"%.*s\" has %.17g items",
                          SHOW_WORD(element->name), count);
        property->first = total;
        property->count = (uint32_t)count;
        total += property->count;
        arrsetlen(ply->values, total);
        for (uint32_t i = property->first; i < total && !ply->reading->failed; i++)
            ply->values[i] = read_value(ply, property->type, index == 0 && !is_list);
    }
    if (ply->is_text)
        text_skip_line(&ply->body);
    return !ply->reading->failed;
}

static const PlyProperty *find(const PlyElement *element, const char *names, bool list)
{
    for (uint32_t i = 0; i < count_of(element->properties); i++) {
        const PlyProperty *property = &element->properties[i];
        if ((property->count_type.size > 0) == list && word_is_among(property->name, names))
            return property;
    }
    return NULL;
}

const PlyProperty *ply_find_number(const PlyElement *element, const char *names)
{
    return find(element, names, false);
}

const PlyProperty *ply_find_list(const PlyElement *element, const char *names)
{
    return find(element, names, true);
}
