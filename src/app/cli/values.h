// Readers for the values of options. Each takes all of the text or says what it expected.
#pragma once

#include "base/error.h"

typedef struct {
    double least, most;
    const char *const *names; // ends with NULL
} Allowed;

typedef bool ReadValue(const char *text, const Allowed *allowed, void *value, Error *error);

ReadValue read_flag;    // bool, from no text
ReadValue read_text;    // const char *
ReadValue read_count;   // uint32_t or int
ReadValue read_float;   // float
ReadValue read_double;  // double
ReadValue read_degrees; // float, in radians
ReadValue read_point;   // FilePoint
ReadValue read_sun;     // SunRequest, from a direction or "off"
ReadValue read_size;    // Size
ReadValue read_pixel;   // Pixel
ReadValue read_switch;  // bool, from "on" or "off"
ReadValue read_name;    // an enum: the name's index
ReadValue read_names;   // uint32_t: a bit for each name in a list, or "none"
ReadValue read_methods; // const Method *[MAX_METHODS + 1]
