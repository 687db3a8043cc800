// The textures of walls, shop fronts and roofs.
#include "app/scene/builtin/city/city.h"

enum { CELL = 32, SIZE = CELL * BAYS_PER_TEXTURE }; // in pixels

// One bay of one floor. The window is centred across it.
typedef struct {
    Rgb wall, glass, frame, shutters; // shutters: 0 for none
    int width, top, height;
    int panes;
    float variety; // between windows
    bool blinds, sills, spandrels;
} Style;

static void paint_window(Image *image, int left, int top, const Style *style, Random *random)
{
    const int x = left + (CELL - style->width) / 2, y = top + style->top;
    const Rgb glass = rgb_vary(style->glass, style->variety, random);
    if (style->spandrels)
        paint_box(image, x, top, style->width, CELL, rgb_mix(style->wall, style->glass, 0.6f));
    if (style->shutters)
        paint_box(image, x - 6, y, style->width + 12, style->height, style->shutters);
    paint_box(image, x - 1, y - 1, style->width + 2, style->height + 2, style->frame);
    paint_fade(image, x, y, style->width, style->height, rgb_scale(glass, 0.85f),
               rgb_scale(glass, 1.12f));
    if (style->blinds && random_below(random, 4) == 0)
        paint_box(image, x, y, style->width, 3 + (int)random_below(random, 9),
                  rgb_mix(glass, 0xe8dcc0, 0.6f));
    for (int pane = 1; pane < style->panes; pane++)
        paint_box(image, x + pane * style->width / style->panes, y, 1, style->height, style->frame);
    if (style->sills) {
        paint_box(image, x, y, style->width, 2, rgb_scale(glass, 0.5f));
        paint_box(image, x - 2, y + style->height + 1, style->width + 4, 1, style->frame);
        paint_box(image, x - 2, y + style->height + 2, style->width + 4, 1,
                  rgb_scale(style->wall, 0.65f));
    }
}

static Style glass_style(Random *random)
{
    static const Rgb tints[] = {0x6f9fc4, 0x5b8bb5, 0x74aab4, 0x9db8cc,
                                0x496a8c, 0xb59f7c, 0x6a9c9c};
    Style style = {.width = CELL - 1, .top = 1, .panes = 2, .variety = 0.09f};
    style.glass = rgb_vary(PICK(random, tints), 0.1f, random);
    style.height = 20 + (int)random_below(random, 8);
    style.wall = rgb_scale(style.glass, random_between(random, 0.6f, 1.25f));
    style.frame = rgb_scale(style.glass, random_between(random, 0.6f, 1.3f));
    return style;
}

// Ribbons of windows, stone piers, or a plain grid.
static Style office_style(Random *random)
{
    static const Rgb walls[] = {0xe2dccd, 0xd6c3a3, 0xbfc2c4, 0xeeeae2,
                                0xb08468, 0xcdb79c, 0x8d949c};
    Style style = {.glass = 0x3f5a72, .top = 7, .panes = 2, .variety = 0.2f, .blinds = true};
    style.wall = rgb_vary(PICK(random, walls), 0.06f, random);
    style.frame = rgb_scale(style.wall, 0.7f);
    const uint32_t pattern = random_below(random, 3);
    style.width = pattern == 0 ? CELL - 1 : 16 + 2 * (int)random_below(random, 5);
    style.height = pattern == 0 ? 15 : 19;
    style.spandrels = pattern == 1;
    return style;
}

static Style home_style(Random *random)
{
    static const Rgb walls[] = {0xf0e2c4, 0xe9c47f, 0xdcac88, 0xa8705c, 0xf2eee4, 0xa9c2c9,
                                0xe6b8a2, 0xd9cdb4, 0x926454, 0xc3cba4, 0xf0d9a0, 0xe8ddd0};
    static const Rgb shutters[] = {0, 0, 0, 0, 0x4c7358, 0x54708c, 0x7a5440};
    Style style = {.glass = 0x42566a,
                   .frame = 0xeee8dc,
                   .top = 7,
                   .panes = 2,
                   .variety = 0.25f,
                   .blinds = true,
                   .sills = true};
    style.wall = rgb_vary(PICK(random, walls), 0.05f, random);
    style.shutters = PICK(random, shutters);
    style.width = style.shutters ? 10 : 10 + 2 * (int)random_below(random, 4);
    style.height = 15 + (int)random_below(random, 4);
    return style;
}

static void set_glow(Scene *scene, uint32_t material, Image image, float brightness)
{
    glm_vec3_fill(scene->materials[material].emissive, brightness);
    scene->materials[material].maps[MAP_EMISSIVE] = map_of_image(count_of(scene->images));
    arrput(scene->images, image);
}

// The map covers twice as many bays as the facade's, so that the pattern repeats less often.
static void light_windows(Scene *scene, uint32_t material, const Style *style, bool is_office)
{
    static const Rgb lamps[] = {0xffc078, 0xffd49c, 0xffb060, 0xffe6c4, 0xcfe2ff};
    Random random = {material}; // not the city's, which must build the same streets as by day
    const Rgb usual = PICK(&random, lamps);
    Image image = paint_start(SIZE, SIZE, 0);
    for (int y = 0; y < SIZE; y += CELL / 2) {
        const float share_lit = is_office ? powf(random_between(&random, 0.25f, 0.95f), 2) : 0.36f;
        for (int x = 0; x < SIZE; x += CELL / 2) {
            const Rgb lamp = is_office ? usual : PICK(&random, lamps);
            if (random_between(&random, 0, 1) < share_lit)
                paint_box(&image, x + (CELL - style->width + 2) / 4, y + (style->top + 1) / 2,
                          MIN(style->width, CELL - 2) / 2, style->height / 2,
                          rgb_scale(lamp, random_between(&random, 0.5f, 1)));
        }
    }
    set_glow(scene, material, image, 0.9f);
    Map *map = &scene->materials[material].maps[MAP_EMISSIVE];
    map->uv_transform[0][0] = map->uv_transform[1][1] = 0.5f;
}

static void add_facade(City *city, FacadeKind kind)
{
    Random *random = &city->random;
    const Style style = kind == FACADE_GLASS    ? glass_style(random)
                        : kind == FACADE_OFFICE ? office_style(random)
                                                : home_style(random);
    Image image = paint_start(SIZE, SIZE, style.wall);
    for (int y = 0; y < SIZE; y += CELL) {
        if (kind == FACADE_FLATS)
            paint_box(&image, 0, y + CELL - 2, SIZE, 2, rgb_mix(style.wall, style.frame, 0.5f));
        for (int x = 0; x < SIZE; x += CELL)
            paint_window(&image, x, y, &style, random);
    }
    const uint32_t index = paint_finish(image, city->scene);
    if (kind == FACADE_GLASS) {
        city->scene->materials[index].metallic = 0.6f;
        city->scene->materials[index].roughness = 0.25f;
    }
    if (city->is_night)
        light_windows(city->scene, index, &style, kind == FACADE_GLASS || kind == FACADE_OFFICE);
}

static void add_shop_fronts(City *city)
{
    static const Rgb walls[] = {0xc9c0b0, 0x9a948c, 0xd8ccb4, 0x7c6a5c};
    static const Rgb signs[] = {0xb8382e, 0x2e6a4c, 0x28507c, 0xe0a030, 0x30302e, 0xe8e0d0};
    Random *random = &city->random;
    Image image = paint_start(CELL * SHOPS_PER_TEXTURE, CELL, PICK(random, walls));
    Image glow = paint_start(image.width, CELL, 0);
    for (int x = 0; x < (int)image.width; x += CELL) {
        const Rgb sign = PICK(random, signs);
        const bool striped = random_below(random, 3) == 0, door = random_below(random, 2) == 0;
        paint_fade(&image, x + 3, 10, CELL - 6, 19, 0x20282e, rgb_vary(0x66707a, 0.3f, random));
        paint_box(&image, x + 2, 5, CELL - 4, 6, sign);
        for (int stripe = 4; striped && stripe < CELL - 4; stripe += 4)
            paint_box(&image, x + stripe, 5, 2, 6, 0xf0ece0);
        paint_fade(&glow, x + 3, 11, CELL - 6, 18, rgb_mix(0xffe0b0, sign, 0.15f), 0xa07848);
        paint_box(&glow, x + 2, 5, CELL - 4, 6, striped ? 0 : sign);
        if (door) {
            paint_box(&image, x + 12, 14, 8, 18, rgb_scale(sign, 0.6f));
            paint_box(&glow, x + 12, 14, 8, 18, 0);
        }
    }
    const uint32_t material = paint_finish(image, city->scene);
    if (city->is_night)
        set_glow(city->scene, material, glow, 0.8f);
    else
        free(glow.pixels);
}

static void add_roof_tiles(City *city, Rgb color)
{
    Image image = paint_start(64, 64, rgb_scale(color, 0.78f));
    paint_courses(&image, 8, 8, color, 0.08f, &city->random);
    paint_finish(image, city->scene);
}

void city_stock_facades(City *city)
{
    static const uint32_t counts[FACADE_KINDS] = {40, 48, 96, 32};
    static const Rgb tiles[] = {0xa8664a, 0x5c6470, 0xb47c58, 0x96563f,
                                0x74767c, 0xa06c54, 0x74928a, 0x7c5848};
    static const Rgb gravels[] = {0xcfcac0, 0xb8b8b8, 0xd8cdb8, 0xa4a8ac, 0xe0ded8};
    Scene *scene = city->scene;
    for (int kind = 0; kind < FACADE_KINDS; kind++) {
        city->materials.facades[kind] = stock_of(scene->materials, counts[kind]);
        for (uint32_t i = 0; i < counts[kind]; i++)
            add_facade(city, (FacadeKind)kind);
    }
    city->materials.shops = stock_of(scene->materials, 8);
    for (uint32_t i = 0; i < city->materials.shops.count; i++)
        add_shop_fronts(city);
    city->materials.pitched_roofs = stock_of(scene->materials, LENGTH(tiles));
    for (size_t i = 0; i < LENGTH(tiles); i++)
        add_roof_tiles(city, tiles[i]);
    city->materials.flat_roofs = stock_of(scene->materials, LENGTH(gravels));
    for (size_t i = 0; i < LENGTH(gravels); i++)
        paint_finish(paint_mottled(32, gravels[i], 0.025f, &city->random), scene);
}
