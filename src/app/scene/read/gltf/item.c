#include "app/scene/read/gltf/item.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void item_fail(Item item, const char *format, ...)
{
    Error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    if (item.kind)
        reading_fail(item.reading, "%s %u: %s", item.kind, item.index, cause.text);
    else
        reading_fail(item.reading, "%s", cause.text);
}

// Some exporters write null for what they leave out.
static json_t *member(Item item, const char *key)
{
    json_t *value = json_object_get(item.json, key);
    return json_is_null(value) ? NULL : value;
}

static json_t *typed_member(Item item, const char *key, json_type type, const char *type_name)
{
    json_t *value = member(item, key);
    if (!value || json_typeof(value) == type)
        return value;
    item_fail(item, "\"%s\" is not %s", key, type_name);
    return NULL;
}

bool item_has(Item item, const char *key)
{
    return member(item, key) != NULL;
}

bool item_require(Item item, const char *key)
{
    return item_has(item, key) || refuse_item(item, "\"%s\" is missing", key);
}

Item item_object(Item item, const char *key)
{
    item.json = typed_member(item, key, JSON_OBJECT, "an object");
    return item;
}

Item item_extension(Item item, const char *name)
{
    return item_object(item_object(item, "extensions"), name);
}

Item item_array(Item item, const char *key)
{
    item.json = typed_member(item, key, JSON_ARRAY, "an array");
    return item;
}

uint32_t item_count(Item array)
{
    return (uint32_t)json_array_size(array.json);
}

Item item_at(Item array, uint32_t index)
{
    array.json = json_array_get(array.json, index);
    if (array.json && !json_is_object(array.json)) {
        item_fail(array, "an array holds something else where an object belongs");
        array.json = NULL;
    }
    return array;
}

Item item_top(Item root, const char *key, const char *kind, uint32_t index)
{
    return item_at((Item){root.reading, item_array(root, key).json, kind, index}, index);
}

// The parser gives every number as a double: glTF allows 1.0 and 1e3 for integers.
static uint64_t whole_number(Item item, const char *name, const json_t *value, uint64_t fallback)
{
    const double number = json_real_value(value);
    if (json_is_real(value) && number >= 0 && number < 0x1p53 && number == floor(number))
        return (uint64_t)number;
    item_fail(item, "\"%s\" is not a whole number from 0 to 2^53", name);
    return fallback;
}

static uint32_t reference(Item item, const char *name, const json_t *value, uint32_t bound)
{
    const uint64_t index = whole_number(item, name, value, NONE);
    if (index < bound)
        return (uint32_t)index;
    item_fail(item, "%s %llu is out of range: there are %u", name, (unsigned long long)index,
              bound);
    return NONE;
}

uint32_t item_index_at(Item array, uint32_t index, const char *kind, uint32_t bound)
{
    return reference(array, kind, json_array_get(array.json, index), bound);
}

uint32_t item_index(Item item, const char *key, uint32_t bound)
{
    const json_t *value = member(item, key);
    return value ? reference(item, key, value, bound) : NONE;
}

uint64_t item_integer(Item item, const char *key, uint64_t fallback)
{
    const json_t *value = member(item, key);
    return value ? whole_number(item, key, value, fallback) : fallback;
}

static float finite_number(Item item, const char *name, const json_t *value, float fallback)
{
    if (json_is_real(value) && fabs(json_real_value(value)) < 0x1.ffffffp127) // rounds to a float
        return (float)fmax(fmin(json_real_value(value), (double)FLT_MAX), (double)-FLT_MAX);
    item_fail(item, "\"%s\" holds something that is not a finite number", name);
    return fallback;
}

float item_number(Item item, const char *key, float fallback)
{
    const json_t *value = member(item, key);
    return value ? finite_number(item, key, value, fallback) : fallback;
}

static Item array_of_numbers(Item item, const char *key, uint32_t count)
{
    Item array = item_array(item, key);
    if (array.json && item_count(array) != count) {
        item_fail(item, "\"%s\" has %u numbers, not %u", key, item_count(array), count);
        array.json = NULL;
    }
    return array;
}

void item_numbers(Item item, const char *key, float *numbers, uint32_t count)
{
    const Item array = array_of_numbers(item, key, count);
    for (uint32_t i = 0; i < item_count(array); i++)
        numbers[i] = finite_number(item, key, json_array_get(array.json, i), numbers[i]);
}

void item_precise_numbers(Item item, const char *key, double *numbers, uint32_t count)
{
    const Item array = array_of_numbers(item, key, count);
    for (uint32_t i = 0; i < item_count(array); i++) {
        const json_t *value = json_array_get(array.json, i);
        if (!isnan(finite_number(item, key, value, NAN)))
            numbers[i] = json_real_value(value);
    }
}

bool item_flag(Item item, const char *key)
{
    const json_t *value = member(item, key);
    if (value && !json_is_boolean(value))
        item_fail(item, "\"%s\" is neither true nor false", key);
    return json_is_true(value);
}

const char *item_text(Item item, const char *key, const char *fallback)
{
    const json_t *value = typed_member(item, key, JSON_STRING, "a string");
    return value ? json_string_value(value) : fallback;
}

uint32_t item_choice(Item item, const char *key, const char *const *words)
{
    const char *text = item_text(item, key, words[0]);
    for (uint32_t i = 0; words[i]; i++)
        if (strcmp(text, words[i]) == 0)
            return i;
    item_fail(item, "\"%s\" cannot be \"%.80s\"", key, text);
    return 0;
}

// A name that is no text changes nothing in the picture, so it does not refuse the file.
bool item_is_named(Item item)
{
    return json_string_length(json_object_get(item.json, "name")) > 0;
}

Name item_name(Item item)
{
    Names *names = &item.reading->scene.names;
    const json_t *name = json_object_get(item.json, "name");
    if (item_is_named(item))
        return names_add(names, json_string_value(name), json_string_length(name));
    char numbered[32];
    snprintf(numbered, sizeof numbered, "%s %u", item.kind, item.index);
    return item.json ? names_add_text(names, numbered) : NO_NAME;
}
