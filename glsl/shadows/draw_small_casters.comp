// Pass 2, a work group per pack: an invocation draws a small triangle alone, and lists the blocks of
// a large one.
#include "core/dispatch.glsl"
#include "draw/read_commands.glsl"
#include "draw/visible.glsl"
#include "shadows/caster.glsl"
#include "shadows/caster_lists.glsl"

layout(std430) readonly buffer Counters { GpuCounters counters; };

const int MOST_TEXELS = 48; // in the box of a small triangle

uint command_of(uint pack)
{
    uint found = 0, past = counters.draw_count;
    while (past - found > 1) {
        uint middle = (found + past) / 2;
        if (runs[middle].first_pack <= pack)
            found = middle;
        else
            past = middle;
    }
    return found;
}

// False if the list has no room for them.
bool list_blocks(Caster c, uint first_index)
{
    ivec2 first = c.first / CASTER_BLOCK, last = c.last / CASTER_BLOCK;
    uint count = 0;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            count += uint(touches_square(c, ivec2(x, y) * CASTER_BLOCK, CASTER_BLOCK));
    if (count == 0 || block_list.count >= MOST_CASTER_BLOCKS)
        return count == 0;

    uint slot = atomicAdd(block_list.count, count), end = min(slot + count, MOST_CASTER_BLOCKS);
    bool fits = end == slot + count;
    if (slot < end)
        DISPATCH_INCLUDE_RUN(block_list.dispatch, slot, end - 1);
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            if (slot < end && touches_square(c, ivec2(x, y) * CASTER_BLOCK, CASTER_BLOCK))
                blocks[slot++] = GpuCasterBlock(listed_for_cascade(c.object), first_index, y << 16 | x);
    return fits;
}

void draw_texels(Caster c, bool holes, ivec2 first, ivec2 last)
{
    for (ivec2 texel = first; texel.y <= last.y && first.x <= last.x;) {
        draw_texel(c, holes, texel);
        texel = texel.x < last.x ? texel + ivec2(1, 0) : ivec2(first.x, texel.y + 1);
    }
}

// For a large triangle that found no room in the list. A long, thin one has millions of texels in
// its box, so only the squares that it touches are tried.
void draw_touched_squares(Caster c, bool holes)
{
    const int SQUARE = 16;
    for (int y = c.first.y; y <= c.last.y; y += SQUARE)
        for (int x = c.first.x; x <= c.last.x; x += SQUARE)
            if (touches_square(c, ivec2(x, y), SQUARE))
                draw_texels(c, holes, ivec2(x, y), min(ivec2(x, y) + SQUARE - 1, c.last));
}

void main()
{
    uint pack = work_group_index();
    if (pack >= pack_list.count)
        return;
    uint index = command_of(pack);
    DrawElementsCommand command = commands[index];
    GpuCasterRun run = runs[index];
    uint material = objects[object_of(visible[command.base_instance])].material; // uniform
    bool holes = has_holes(material);

    uint first = (pack - run.first_pack) * CASTER_PACK;
    uint end = min(first + CASTER_PACK, run.triangle_count * command.instance_count);
    for (uint item = first + gl_LocalInvocationIndex; item < end; item += WORK_GROUP_SIZE) {
        uint first_index = run.first_index + 3 * (item % run.triangle_count);
        uint listed = visible[command.base_instance + item / run.triangle_count];
        Caster c = fetch_caster(listed, material, command.base_vertex, first_index);
        ivec2 size = max(c.last - c.first + 1, 0);
        if (size.x * size.y <= MOST_TEXELS)
            draw_texels(c, holes, c.first, c.last);
        else if (!list_blocks(c, first_index))
            draw_touched_squares(c, holes);
    }
}
