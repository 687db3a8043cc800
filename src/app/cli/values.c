#include "app/cli/values.h"

#include <string.h>

#include "app/cli/options.h"
#include "app/methods/methods.h"

// Numbers within the allowed range, with `separator` between them and nothing else.
static bool scan_numbers(const char *text, char separator, const Allowed *allowed, bool whole,
                         int count, double *numbers)
{
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = whole ? (double)strtoll(text, &end, 10) : strtod(text, &end);
        if (end == text || *end != (i + 1 < count ? separator : '\0') ||
            !(numbers[i] >= allowed->least && numbers[i] <= allowed->most))
            return false;
        text = end + 1;
    }
    return true;
}

bool read_flag(const char *text, const Allowed *allowed, void *value, Error *error)
{
    (void)text, (void)allowed, (void)error;
    *(bool *)value = true;
    return true;
}

bool read_text(const char *text, const Allowed *allowed, void *value, Error *error)
{
    (void)allowed;
    *(const char **)value = text;
    return *text || failure(error, "expected a name");
}

bool read_count(const char *text, const Allowed *allowed, void *value, Error *error)
{
    double number;
    if (!scan_numbers(text, 0, allowed, true, 1, &number))
        return failure(error, "expected a whole number from %.0f to %.0f", allowed->least,
                       allowed->most);
    *(uint32_t *)value = (uint32_t)number;
    return true;
}

bool read_double(const char *text, const Allowed *allowed, void *value, Error *error)
{
    return scan_numbers(text, 0, allowed, false, 1, value) ||
           failure(error, "expected a number from %g to %g", allowed->least, allowed->most);
}

bool read_float(const char *text, const Allowed *allowed, void *value, Error *error)
{
    double number;
    if (!read_double(text, allowed, &number, error))
        return false;
    *(float *)value = (float)number;
    return true;
}

bool read_degrees(const char *text, const Allowed *allowed, void *value, Error *error)
{
    if (!read_float(text, allowed, value, error))
        return false;
    glm_make_rad(value);
    return true;
}

bool read_point(const char *text, const Allowed *allowed, void *value, Error *error)
{
    double numbers[3];
    if (!scan_numbers(text, ',', allowed, false, 3, numbers))
        return failure(error, "expected X,Y,Z, each from %g to %g", allowed->least, allowed->most);
    *(FilePoint *)value = (FilePoint){numbers[0], numbers[1], numbers[2]};
    return true;
}

bool read_sun(const char *text, const Allowed *allowed, void *value, Error *error)
{
    SunRequest *sun = value;
    *sun = (SunRequest){.is_off = strcmp(text, "off") == 0};
    double numbers[3];
    if (sun->is_off)
        return true;
    if (!scan_numbers(text, ',', allowed, false, 3, numbers))
        return failure(error, "expected off, or X,Y,Z, each from %g to %g", allowed->least,
                       allowed->most);
    const double length = hypot(hypot(numbers[0], numbers[1]), numbers[2]);
    for (int i = 0; i < 3 && length > 0; i++)
        sun->towards.raw[i] = (float)(numbers[i] / length);
    return length > 0 || failure(error, "that is no direction");
}

bool read_size(const char *text, const Allowed *allowed, void *value, Error *error)
{
    double numbers[2];
    if (!scan_numbers(text, 'x', allowed, true, 2, numbers))
        return failure(error, "expected WIDTHxHEIGHT, each from %.0f to %.0f", allowed->least,
                       allowed->most);
    *(Size *)value = (Size){(uint32_t)numbers[0], (uint32_t)numbers[1]};
    return true;
}

bool read_pixel(const char *text, const Allowed *allowed, void *value, Error *error)
{
    double numbers[2];
    if (!scan_numbers(text, ',', allowed, true, 2, numbers))
        return failure(error, "expected X,Y in whole pixels, from 0,0 at the top left");
    *(Pixel *)value = (Pixel){(uint32_t)numbers[0], (uint32_t)numbers[1]};
    return true;
}

// Of the text's first `length` characters.
static bool find_name(const char *text, size_t length, const char *const *names, uint32_t *index,
                      Error *error)
{
    char list[512] = "";
    for (*index = 0; names[*index]; ++*index) {
        if (strlen(names[*index]) == length && strncmp(names[*index], text, length) == 0)
            return true;
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", *index ? ", " : "",
                 names[*index]);
    }
    return failure(error, "expected one of %s", list);
}

bool read_name(const char *text, const Allowed *allowed, void *value, Error *error)
{
    return find_name(text, strlen(text), allowed->names, value, error);
}

bool read_switch(const char *text, const Allowed *allowed, void *value, Error *error)
{
    (void)allowed;
    uint32_t index;
    const bool ok =
        find_name(text, strlen(text), (const char *[]){"off", "on", NULL}, &index, error);
    *(bool *)value = index == 1;
    return ok;
}

static bool find_names(const char *text, const char *const *names, uint32_t *bits, Error *error)
{
    *bits = 0;
    do {
        const size_t length = strcspn(text, ",");
        uint32_t index;
        if (!find_name(text, length, names, &index, error))
            return false;
        *bits |= 1u << index;
        text += length;
    } while (*text++);
    return true;
}

bool read_names(const char *text, const Allowed *allowed, void *value, Error *error)
{
    *(uint32_t *)value = 0;
    return strcmp(text, "none") == 0 || find_names(text, allowed->names, value, error);
}

bool read_methods(const char *text, const Allowed *allowed, void *value, Error *error)
{
    (void)allowed;
    const char *names[MAX_METHODS + 1] = {0};
    for (int i = 0; METHODS[i]; i++)
        names[i] = METHODS[i]->name;
    uint32_t bits;
    if (!find_names(text, names, &bits, error))
        return false;
    const Method **chosen = value;
    for (int i = 0; METHODS[i]; i++)
        if (bits >> i & 1)
            *chosen++ = METHODS[i];
    *chosen = NULL;
    return true;
}
