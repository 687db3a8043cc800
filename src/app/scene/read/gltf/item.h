// Typed access to glTF's JSON. A value of the wrong type or out of range refuses the file, naming
// the item, and reads as if it were absent. Any item may be absent, and then so is all it holds.
#pragma once

#include <jansson.h>

#include "app/scene/read/reading.h"

typedef struct {
    Reading *reading;
    json_t *json;     // NULL if absent
    const char *kind; // with `index`, the top-level item that this is or lies in: "node 3"
    uint32_t index;
} Item;

void item_fail(Item item, const char *format, ...) PRINTF_LIKE(2);
#define refuse_item(...) (item_fail(__VA_ARGS__), false)

bool item_has(Item item, const char *key);
bool item_require(Item item, const char *key);

Item item_object(Item item, const char *key);
Item item_extension(Item item, const char *name);
Item item_array(Item item, const char *key);

uint32_t item_count(Item array);
Item item_at(Item array, uint32_t index); // an object
uint32_t item_index_at(Item array, uint32_t index, const char *kind, uint32_t bound);

// An object of one of the root's arrays, which `kind` names in messages. Absent for NONE.
Item item_top(Item root, const char *key, const char *kind, uint32_t index);

// A reference to one of `bound` things; NONE if absent.
uint32_t item_index(Item item, const char *key, uint32_t bound);

uint64_t item_integer(Item item, const char *key, uint64_t fallback); // not negative
float item_number(Item item, const char *key, float fallback);        // finite
bool item_flag(Item item, const char *key);
const char *item_text(Item item, const char *key, const char *fallback);

// Adds the "name" of a top-level item to the scene's names. One that has none is "mesh 3".
bool item_is_named(Item item);
Name item_name(Item item);

// Leaves `numbers` as they are if absent.
void item_numbers(Item item, const char *key, float *numbers, uint32_t count);

// Keeps all their digits. Each is within the range of a float.
void item_precise_numbers(Item item, const char *key, double *numbers, uint32_t count);

// Which of the NULL-ended `words` the text is; the first if absent.
uint32_t item_choice(Item item, const char *key, const char *const *words);
