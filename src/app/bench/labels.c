#include "app/bench/labels.h"

#include <jansson.h>
#include <string.h>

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

char *printable(const char *text)
{
    json_t *as_json = json_string(text); // NULL unless it is UTF-8
    char *line = format_text("%s", text);
    for (char *c = line; *c; c++) {
        if (strncmp(c, "\xef\xbf\xbe", 3) == 0 || strncmp(c, "\xef\xbf\xbf", 3) == 0)
            memset(c, '?', 3); // U+FFFE and U+FFFF, which XML forbids
        if ((unsigned char)*c < ' ' || *c == 0x7f || (!as_json && (*c & 0x80)))
            *c = '?';
    }
    json_decref(as_json);
    return line;
}
