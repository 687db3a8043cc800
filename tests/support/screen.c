#include "support/screen.h"

#include <stb/stb_image.h>

#include "support/desktop.h"
#include "support/gpu.h"

static Image expected;

void expect_nothing(void)
{
    stbi_image_free(expected.pixels);
    expected = (Image){0};
}

const Image *expect_file(const char *path)
{
    int width = 0, height = 0;
    expect_nothing();
    expected.pixels = stbi_load(path, &width, &height, NULL, 4);
    assert_non_null(expected.pixels);
    expected.width = (uint32_t)width;
    expected.height = (uint32_t)height;
    return &expected;
}

double share_unexpected(void)
{
    Image upper = *desktop_look(), upper_expected = expected;
    if (upper.width != expected.width || upper.height != expected.height)
        return 1;
    upper.height = upper_expected.height = upper.height * 2 / 3;
    return share_differing(&upper, &upper_expected, 8);
}

uint32_t pixels_near(uint32_t color, int tolerance)
{
    const Image *seen = desktop_look();
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)seen->width * seen->height; i++) {
        int most = 0;
        for (size_t c = 0; c < 3; c++)
            most = MAX(most, abs(seen->pixels[4 * i + c] - (int)(color >> (16 - 8 * c) & 255)));
        count += most <= tolerance;
    }
    return count;
}
