#include "app/bench/labels.h"

#include <string.h>

#include "base/utf8.h"

Label cull_label(uint32_t cull)
{
    Label label = {"none"};
    size_t length = 0;
    for (uint32_t bit = 0; CULL_NAMES[bit]; bit++)
        if (cull >> bit & 1)
            length += (size_t)snprintf(label.text + length, sizeof label.text - length, "%s%s",
                                       length > 0 ? "+" : "", CULL_NAMES[bit]);
    return label;
}

Label lod_label(float lod_error)
{
    Label label = {"none"};
    if (lod_error > 0)
        snprintf(label.text, sizeof label.text, "%g px", (double)lod_error);
    return label;
}

Label figure(double value)
{
    Label label;
    const int decimals = value > 0 ? 2 - (int)floor(log10(value)) : 0;
    snprintf(label.text, sizeof label.text, "%.*f", MIN(MAX(decimals, 0), 4), value);
    return label;
}

Label burdens_label(uint32_t burdens)
{
    Label label = {"nothing but its size"};
    size_t length = 0;
    for (uint32_t bit = 0; bit < BURDEN_KINDS; bit++)
        if (burdens >> bit & 1)
            length += (size_t)snprintf(label.text + length, sizeof label.text - length, "%s%s",
                                       length > 0 ? ", " : "", BURDEN_NAMES[bit]);
    return label;
}

Label row_label(const Row *row)
{
    Label name;
    snprintf(name.text, sizeof name.text, "%s%s%s", row->settings.method->name,
             row->variant ? " with " : "", row->variant ? row->variant : "");
    return name;
}

char *mesh_label(const MeshCost *cost, uint32_t most)
{
    char *name = !cost->name[0] ? format_text("mesh %u", cost->mesh)
                 : cost->part   ? format_text("%s #%u", cost->name, cost->part)
                                : format_text("%s", cost->name);
    char *whole = format_text(cost->material[0] ? "%s (%s)" : "%s%s", name, cost->material);
    const char *cut = whole, *end = whole + strlen(whole);
    for (uint32_t i = 1; i < most && cut < end; i++)
        utf8_next(&cut, end);
    char *shortened = format_text("%.*s%s", (int)(cut - whole), whole, cut < end ? "…" : "");
    char *line = printable(shortened);
    free(name);
    free(whole);
    free(shortened);
    return line;
}

// Controls, and the two that XML forbids. A byte that is no UTF-8 reads as the one before those.
static bool is_unprintable(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0) ||
           (character >= REPLACEMENT_CHARACTER && character <= 0xffff);
}

char *printable(const char *text)
{
    const char *end = text + strlen(text);
    char *line = allocate((size_t)(end - text) + 1, 1);
    for (char *next = line; text < end;) {
        const uint32_t character = utf8_next(&text, end);
        next += utf8_encode(is_unprintable(character) ? '?' : character, next);
    }
    return line;
}
