#include "lib/layout/materials/size_classes.h"

#include "base/memory.h"
#include "lib/layout/dispatch.h"

// Merging looks at every pair, so more sizes than this are first rounded up to fewer.
enum { MOST_CANDIDATES = 512 };

static double texels(SizeClass class)
{
    return (double)class.width * class.height * class.layers;
}

static SizeClass merged(SizeClass a, SizeClass b)
{
    return (SizeClass){MAX(a.width, b.width), MAX(a.height, b.height), a.srgb, a.layers + b.layers};
}

static uint32_t rounded_up(uint32_t size, uint32_t significant_bits)
{
    uint32_t step = 1;
    while (size / step >> significant_bits)
        step *= 2;
    return divide_rounding_up(size, step) * step;
}

// A class for each distinct rounded size. Leaves each texture's class in its slot.
static SizeClass *distinct_sizes(const SizeClass *textures, uint32_t count, uint32_t bits,
                                 ArraySlot *slots)
{
    SizeClass *sizes = NULL;
    for (uint32_t i = 0; i < count && (bits == 1 || count_of(sizes) <= MOST_CANDIDATES); i++) {
        const SizeClass size = {rounded_up(textures[i].width, bits),
                                rounded_up(textures[i].height, bits), textures[i].srgb, 0};
        uint32_t found = 0;
        while (found < count_of(sizes) &&
               (sizes[found].width != size.width || sizes[found].height != size.height ||
                sizes[found].srgb != size.srgb))
            found++;
        if (found == count_of(sizes))
            arrput(sizes, size);
        sizes[found].layers++;
        slots[i].array = found;
    }
    return sizes;
}

static uint32_t arrays_needed(const SizeClass *sizes, uint32_t max_layers)
{
    uint32_t needed = 0;
    for (uint32_t i = 0; i < count_of(sizes); i++)
        needed += divide_rounding_up(sizes[i].layers, max_layers);
    return needed;
}

// Merges the two classes that waste the least memory together. False if no two can be merged.
static bool merge_cheapest(SizeClass *sizes, ArraySlot *slots, uint32_t count)
{
    double least = HUGE_VAL;
    uint32_t into = 0, from = 0;
    for (uint32_t a = 0; a < count_of(sizes); a++)
        for (uint32_t b = a + 1; sizes[a].layers > 0 && b < count_of(sizes); b++) {
            const double waste =
                texels(merged(sizes[a], sizes[b])) - texels(sizes[a]) - texels(sizes[b]);
            if (sizes[b].layers > 0 && sizes[a].srgb == sizes[b].srgb && waste < least) {
                least = waste;
                into = a;
                from = b;
            }
        }
    if (into == from)
        return false;
    sizes[into] = merged(sizes[into], sizes[from]);
    sizes[from].layers = 0;
    for (uint32_t i = 0; i < count; i++)
        slots[i].array = slots[i].array == from ? into : slots[i].array;
    return true;
}

// Hands out layers, opening another array of a class whenever one is full.
static void fill_arrays(const SizeClass *sizes, uint32_t max_layers, SizeClasses *classes,
                        ArraySlot *slots, uint32_t count)
{
    SizeClass **open = allocate(count_of(sizes), sizeof *open);
    for (uint32_t i = 0; i < count; i++) {
        SizeClass **array = &open[slots[i].array];
        if (!*array || (*array)->layers == max_layers) {
            *array = &classes->arrays[classes->array_count++];
            **array = sizes[slots[i].array];
            (*array)->layers = 0;
        }
        slots[i] = (ArraySlot){(uint32_t)(*array - classes->arrays), (*array)->layers++};
    }
    free(open);
}

bool assign_size_classes(const SizeClass *textures, uint32_t count, uint32_t max_arrays,
                         uint32_t max_layers, SizeClasses *classes, ArraySlot *slots)
{
    *classes = (SizeClasses){0};
    if (count == 0)
        return true;
    SizeClass *sizes = NULL;
    for (uint32_t bits = 16; bits > 0 && (!sizes || count_of(sizes) > MOST_CANDIDATES); bits--) {
        arrfree(sizes);
        sizes = distinct_sizes(textures, count, bits, slots);
    }

    bool fits = true;
    while (fits && arrays_needed(sizes, max_layers) > max_arrays)
        fits = merge_cheapest(sizes, slots, count);
    if (fits)
        fill_arrays(sizes, max_layers, classes, slots, count);
    arrfree(sizes);
    return fits;
}
