// The sheet is checked here. The part in C needs a compiler: tests/lab/test_one_call.c checks it.
#include "app/lab/labs/labs.h"
#include "app/lab/questions.h"

static const char BIG_ENDIAN_READ[] = "reading the bytes from the left: the lowest comes first";
static const char PACKED_VEC3[] = "C's layout: in GLSL a vec3 starts on a multiple of 16";

// The sheet's dump is of {36, 2, 0, 0, 0} and {300, 5, 36, -24, 2}.
static const Item ITEMS[] = {
    {"stride",
     sizeof(DrawElementsCommand),
     {{sizeof(DrawArraysCommand), "the command for arrays, which has no base vertex"},
      {5, "counting words: a stride is in bytes"}}},
    {"second_index_count", 300, {{0x2c010000, BIG_ENDIAN_READ}, {0x2c, "one byte of the four"}}},
    {"second_base_vertex", -24, {{0xffffffe8, "reading base_vertex as unsigned: it is signed"}}},
    {"second_first_byte", 36 * sizeof(uint32_t), {{36, "first_index as bytes: it counts indices"}}},
    {"triangles",
     2 * 12 + 5 * 100,
     {{12 + 100, "forgetting the instances"}, {2 * 36 + 5 * 300, "counting indices"}}},
    {"last_instance_id",
     4,
     {{6, "adding base_instance: gl_InstanceID starts at 0 in each command"}}},
    {"std140_stride", 32, {{20, "std430's rule: std140 rounds a struct up to a multiple of 16"}}},
    {"center_offset", 16, {{4, PACKED_VEC3}}},
    {"id_offset",
     28,
     {{16, PACKED_VEC3}, {32, "a vec3 of 16 bytes: it has 12, and a uint fits after"}}},
    {"item_stride",
     48,
     {{36, "no padding at the end: a struct's size is a multiple of its largest alignment"},
      {24, PACKED_VEC3}}},
};

static bool check_answers(Attempt *attempt, const char *sheet, Error *error)
{
    error_set(&attempt->result.note,
              "this checks answers.txt; `make lab2`, in the checkout, checks the part in C");
    return check_items(attempt, sheet, ITEMS, LENGTH(ITEMS), error);
}

static bool check(Attempt *attempt, Error *error)
{
    return check_sheet(attempt, check_answers, error);
}

const Lab INDIRECT_COMMAND_LAB = {
    .folder = "02-indirect-command",
    .title = "The indirect command, byte by byte",
    .files =
        {ANSWERS_FILE("02-indirect-command"),
         {"commands.h", "DrawElementsCommand",
          .stub =
              "// It replaces this line, whose order and types are wrong:\n"
              "    uint16_t base_instance, base_vertex, first_index, index_count, instance_count;",
          .origin = "glsl/shared/commands.h"},
         {"one_call.c", "one_call", .stub = "", .origin = "src/lib/passes/one_call.c"}},
    .check_alone = check};
