#include "app/scene/read/texture_files/encodings.h"

#include "base/memory.h"

// The numbers are those of a format's UNORM, sRGB and typeless forms. All are read alike, since it
// is a map's kind that says whether it is sRGB.
typedef struct {
    uint8_t vulkan[2], dxgi[3];
    const char *four_ccs;
    Encoding encoding;
} Format;

#define BLOCKS(kind, name)                                                                         \
    {                                                                                              \
        .coding = (kind), .format = (name)                                                         \
    }
#define PIXELS(bytes, ...)                                                                         \
    {                                                                                              \
        CODING_PIXELS, IMAGE_RGBA8, bytes,                                                         \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

// clang-format off
static const Format FORMATS[] = {
    {{131, 132}, {0},          "",         BLOCKS(CODING_BC, IMAGE_BC1_OPAQUE)},
    {{133, 134}, {70, 71, 72}, "DXT1",     BLOCKS(CODING_BC, IMAGE_BC1)},
    {{135, 136}, {73, 74, 75}, "DXT2DXT3", BLOCKS(CODING_BC, IMAGE_BC2)},
    {{137, 138}, {76, 77, 78}, "DXT4DXT5", BLOCKS(CODING_BC, IMAGE_BC3)},
    {{139},      {79, 80},     "ATI1BC4U", BLOCKS(CODING_BC, IMAGE_BC4)},
    {{140},      {81},         "BC4S",     BLOCKS(CODING_SIGNED_BC, IMAGE_BC4)},
    {{141},      {82, 83},     "ATI2BC5U", BLOCKS(CODING_BC, IMAGE_BC5)},
    {{142},      {84},         "BC5S",     BLOCKS(CODING_SIGNED_BC, IMAGE_BC5)},
    {{143},      {94, 95},     "",         BLOCKS(CODING_BC, IMAGE_BC6H)},
    {{144},      {96},         "",         BLOCKS(CODING_BC, IMAGE_BC6H_SIGNED)},
    {{145, 146}, {97, 98, 99}, "",         BLOCKS(CODING_BC, IMAGE_BC7)},
    {{9, 15},    {60, 61},     "",         PIXELS(1, 0xff, 0xff, 0xff)},
    {{16, 22},   {48, 49},     "",         PIXELS(2, 0xff, 0xff00)},
    {{23, 29},   {0},          "",         PIXELS(3, 0xff, 0xff00, 0xff0000)},
    {{30, 36},   {0},          "",         PIXELS(3, 0xff0000, 0xff00, 0xff)},
    {{37, 43},   {27, 28, 29}, "",         PIXELS(4, 0xff, 0xff00, 0xff0000, 0xff000000)},
    {{51, 57},   {0},          "",         PIXELS(4, 0xff, 0xff00, 0xff0000, 0xff000000)},
    {{44, 50},   {87, 90, 91}, "",         PIXELS(4, 0xff0000, 0xff00, 0xff, 0xff000000)},
    {{0},        {88, 92, 93}, "",         PIXELS(4, 0xff0000, 0xff00, 0xff)},
    {{2},        {0},          "",         PIXELS(2, 0xf000, 0xf00, 0xf0, 0xf)},
    {{0},        {115},        "",         PIXELS(2, 0xf00, 0xf0, 0xf, 0xf000)},
    {{4},        {85},         "",         PIXELS(2, 0xf800, 0x7e0, 0x1f)},
    {{6},        {0},          "",         PIXELS(2, 0xf800, 0x7c0, 0x3e, 0x1)},
    {{8},        {86},         "",         PIXELS(2, 0x7c00, 0x3e0, 0x1f, 0x8000)},
    {{64},       {24},         "",         PIXELS(4, 0x3ff, 0xffc00, 0x3ff00000, 0xc0000000)},
    {{70},       {56},         "",         PIXELS(2, 0xffff, 0xffff, 0xffff)},
    {{77},       {35},         "",         PIXELS(4, 0xffff, 0xffff0000)},
    {{84},       {0},          "",         PIXELS(6, 0xffff, 0xffff0000, 0xffff00000000)},
    {{91},       {11},         "",         PIXELS(8, 0xffff, 0xffff0000, 0xffff00000000,
                                                  0xffff000000000000)},
};
// clang-format on

static bool lists(const uint8_t *numbers, size_t count, uint32_t number)
{
    return number > 0 && number <= UINT8_MAX && memchr(numbers, (int)number, count);
}

const Encoding *encoding_of_vulkan(uint32_t format)
{
    for (size_t i = 0; i < LENGTH(FORMATS); i++)
        if (lists(FORMATS[i].vulkan, LENGTH(FORMATS[i].vulkan), format))
            return &FORMATS[i].encoding;
    return NULL;
}

const Encoding *encoding_of_dxgi(uint32_t format)
{
    for (size_t i = 0; i < LENGTH(FORMATS); i++)
        if (lists(FORMATS[i].dxgi, LENGTH(FORMATS[i].dxgi), format))
            return &FORMATS[i].encoding;
    return NULL;
}

const Encoding *encoding_of_four_cc(const uint8_t code[4])
{
    for (size_t i = 0; i < LENGTH(FORMATS); i++)
        for (const char *name = FORMATS[i].four_ccs; *name; name += 4)
            if (memcmp(name, code, 4) == 0)
                return &FORMATS[i].encoding;
    return NULL;
}
