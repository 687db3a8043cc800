#include "occlusion/pyramid.glsl"

// True only if every pixel from box.first to box.last holds something nearer, so greater, than
// box.nearest. The box is not empty. Pixel p lies under texel p >> level of `pyramid`.
bool is_hidden(ScreenBox box)
{
    // The finest level at which the box spans at most 9 x 9 texels. The usual 2 x 2 reach far past
    // its edges, and keep many hidden objects.
    ivec2 span = box.last - box.first;
    int level = findMSB(max(span.x, span.y) >> 3) + 1;
    ivec2 first = box.first >> level, last = box.last >> level;

    for (int y = first.y; y <= last.y; y += 3)
        for (int x = first.x; x <= last.x; x += 3) {
            float farthest = 1;
            for (int i = 0; i < 9; i++) { // nine fetches in flight together
                ivec2 texel = min(ivec2(x + i % 3, y + i / 3), last);
                farthest = min(farthest, texelFetch(pyramid, texel, level).r);
            }
            if (farthest <= box.nearest)
                return false;
        }
    return true;
}
