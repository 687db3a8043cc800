// Pass 3, a work group per listed block: an invocation for each texel of a tile of 8 x 8.
#include "core/dispatch.glsl"
#include "shadows/caster.glsl"
#include "shadows/caster_lists.glsl"

const int TILE = 1 << RECEIVER_TILE_BITS;

shared uint wanted[2]; // a bit for each tile of the block

void main()
{
    if (work_group_index() >= min(block_list.count, MOST_CASTER_BLOCKS))
        return;
    GpuCasterBlock block = blocks[work_group_index()];
    GpuObject object = objects[object_of(block.object)];
    uint base_vertex = batches[models[object.model].first_batch].base_vertex;
    Caster c = fetch_caster(block.object, object.material, base_vertex, block.first_index);
    ivec2 corner = ivec2(block.place & 0xffffu, block.place >> 16) * CASTER_BLOCK;

    // First each invocation judges a tile: the triangle must touch it, over one of its receivers.
    uint lane = gl_LocalInvocationIndex;
    ivec2 own = ivec2(lane % TILE, lane / TILE), tile = corner + own * TILE;
    if (lane < 2)
        wanted[lane] = 0;
    barrier();
    bool in_box = all(lessThanEqual(tile, c.last)) && all(greaterThan(tile + TILE, c.first));
    if (in_box && touches_square(c, tile, TILE) && max(c.z[0], max(c.z[1], c.z[2])) >= deepest_receiver(tile) &&
        deepest_receiver(tile) <= 1)
        atomicOr(wanted[lane / 32], 1u << lane % 32);
    barrier();

    bool holes = has_holes(object.material);
    for (int word = 0; word < 2; word++)
        for (uint bits = wanted[word]; bits != 0; bits &= bits - 1) {
            int index = 32 * word + findLSB(bits);
            ivec2 texel = corner + ivec2(index % TILE, index / TILE) * TILE + own;
            if (all(greaterThanEqual(texel, c.first)) && all(lessThanEqual(texel, c.last)))
                draw_texel(c, holes, texel);
        }
}
