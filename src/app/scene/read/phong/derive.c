#include "app/scene/read/phong/derive.h"

#include <string.h>

#include "app/scene/read/phong/pixels.h"
#include "base/parallel.h"

// Derived images may hold this many times the pixels of their sources, and SPARE_PIXELS more.
enum {
    GROWTH = 8,
    SPARE_PIXELS = LIMIT_FREE_BYTES / 16,
    LARGEST_TILED_SIDE = LIMIT_IMAGE_SIDE / 8
};

// All that a derived image depends on. It is a key, so it has no padding.
typedef struct {
    DerivationKind kind;
    ImageChannel channel;
    float glossiness;
    uint32_t width, height;
    Layer source, color; // the colour map's image may be NONE
} Recipe;

typedef struct {
    Image image; // without pixels if the source serves as it is
    bool blends;
    uint32_t index; // in the scene
} Result;

typedef struct {
    Scene *scene;
    struct {
        Recipe key;
        Result value;
    } * jobs;
} Deriving;

static float area_of_tile(const Map *map)
{
    return 1 / fabsf(map->uv_transform[0][0] * map->uv_transform[1][1]);
}

// One image must stand for both maps, so it covers the larger of their tiles, and the other map
// repeats within it.
static const Map *larger_tile(const Map *color, const Map *opacity)
{
    return color->used && area_of_tile(color) >= area_of_tile(opacity) ? color : opacity;
}

// Where `map` lies on `tile`. The recipe grows to keep the map's detail.
static Layer place_layer(const Scene *scene, const Map *map, const Map *tile, Recipe *recipe)
{
    if (!map->used)
        return (Layer){.image = NONE};
    const Image *image = &scene->images[map->image];
    Layer layer = {.image = map->image};
    for (int axis = 0; axis < 2; axis++) {
        const float *own = map->uv_transform[axis], *base = tile->uv_transform[axis];
        const float scale = own[axis] / base[axis], shift = own[2] - scale * base[2];
        layer.scale[axis] = isfinite(scale) ? scale : 1;
        layer.shift[axis] = isfinite(shift) ? shift : 0;
        layer.wrap[axis] = map->sampler.wrap[axis];

        const float side = (float)(axis == 0 ? image->width : image->height);
        const float wanted =
            fminf(side * fabsf(layer.scale[axis]), fmaxf(side, LARGEST_TILED_SIDE));
        uint32_t *size = axis == 0 ? &recipe->width : &recipe->height;
        *size = MAX(*size, (uint32_t)wanted);
    }
    return layer;
}

static const struct {
    MapKind source, result;
} MAPS[] = {[DERIVE_ALPHA] = {MAP_PENDING_OPACITY, MAP_BASE_COLOR},
            [DERIVE_NORMALS] = {MAP_NORMAL, MAP_NORMAL},
            [DERIVE_ROUGHNESS] = {MAP_METALLIC_ROUGHNESS, MAP_METALLIC_ROUGHNESS}};

static const Map *source_of(const Material *material, DerivationKind kind)
{
    return &material->maps[MAPS[kind].source];
}

static Recipe make_recipe(const Scene *scene, const Derivation *derivation)
{
    const Material *material = &scene->materials[derivation->material];
    const Map *source = source_of(material, derivation->kind),
              *color = &material->maps[MAP_BASE_COLOR];
    const bool is_color_map = color->used && color->image == source->image;
    Recipe recipe = {.kind = derivation->kind,
                     .channel = derivation->channel,
                     .glossiness = derivation->glossiness,
                     .color.image = NONE};
    if (is_color_map && recipe.channel == CHANNEL_UNSTATED)
        recipe.channel = recipe.kind == DERIVE_ALPHA ? CHANNEL_ALPHA : CHANNEL_LUMINANCE;

    const Map *tile = recipe.kind == DERIVE_ALPHA ? larger_tile(color, source) : source;
    recipe.source = place_layer(scene, source, tile, &recipe);
    if (recipe.kind == DERIVE_ALPHA)
        recipe.color = place_layer(scene, color, tile, &recipe);
    return recipe;
}

// Level 0 as RGBA. `*copy` gets the memory to free, if any was needed.
static Image plain_pixels(const Image *image, uint8_t **copy)
{
    const Image level = image_level(image, 0);
    if (level.format == IMAGE_RGBA8)
        return level;
    const Image plain = image_to_rgba(&level, true);
    *copy = plain.pixels;
    return plain;
}

static bool layers_coincide(const Layer *a, const Layer *b)
{
    return a->image == b->image && a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1] &&
           a->shift[0] == b->shift[0] && a->shift[1] == b->shift[1];
}

static Result derive_alpha(const Scene *scene, const Recipe *recipe, const Image *source)
{
    const ImageChannel channel = recipe->channel != CHANNEL_UNSTATED ? recipe->channel
                                 : pixels_have_alpha(source)         ? CHANNEL_ALPHA
                                                                     : CHANNEL_LUMINANCE;
    if (channel == CHANNEL_ALPHA && layers_coincide(&recipe->source, &recipe->color))
        return (Result){.blends = pixels_need_blending(source)};

    const size_t count = (size_t)recipe->width * recipe->height;
    const Image merged = {.width = recipe->width,
                          .height = recipe->height,
                          .pixels = memset(reallocate(NULL, 4 * count), UINT8_MAX, 4 * count)};
    uint8_t *copy = NULL;
    if (recipe->color.image != NONE) {
        const Image color = plain_pixels(&scene->images[recipe->color.image], &copy);
        pixels_paint_color(&merged, &color, &recipe->color);
    }
    free(copy);
    pixels_paint_alpha(&merged, source, &recipe->source, channel);
    return (Result){.image = merged, .blends = pixels_need_blending(&merged)};
}

static void derive(void *context, uint32_t index)
{
    const Deriving *deriving = context;
    const Recipe *recipe = &deriving->jobs[index].key;
    const Image *original = &deriving->scene->images[recipe->source.image];
    if (recipe->kind == DERIVE_NORMALS && original->format == IMAGE_BC5)
        return; // only normals are stored so
    uint8_t *copy = NULL;
    const Image source = plain_pixels(original, &copy);
    Result *result = &deriving->jobs[index].value;
    if (recipe->kind == DERIVE_ALPHA)
        *result = derive_alpha(deriving->scene, recipe, &source);
    else if (recipe->kind == DERIVE_ROUGHNESS)
        result->image = pixels_roughness_from_glossiness(&source, recipe->glossiness);
    else if (recipe->channel != CHANNEL_UNSTATED || !pixels_are_normals(&source))
        result->image = pixels_normals_from_heights(&source, recipe->source.wrap, recipe->channel);
    free(copy);
}

static bool check_growth(const Deriving *deriving, Reading *reading)
{
    const Scene *scene = deriving->scene;
    uint64_t held = 0, wanted = 0;
    for (uint32_t i = 0; i < count_of(scene->images); i++)
        held += (uint64_t)scene->images[i].width * scene->images[i].height;
    for (size_t i = 0; i < hmlenu(deriving->jobs); i++)
        wanted += (uint64_t)deriving->jobs[i].key.width * deriving->jobs[i].key.height;
    return wanted <= GROWTH * held + SPARE_PIXELS ||
           refuse(reading,
                  "the images made from its maps are past the limit of %d times their size",
                  GROWTH);
}

static void use_result(Material *material, DerivationKind kind, const Result *result)
{
    Map *maps = material->maps;
    Map *changed = &maps[MAPS[kind].result];
    if (kind == DERIVE_ALPHA) {
        *changed = *larger_tile(changed, &maps[MAP_PENDING_OPACITY]);
        maps[MAP_PENDING_OPACITY] = (Map){0};
        if (material->alpha_mode == ALPHA_OPAQUE)
            material->alpha_mode = result->blends ? ALPHA_BLEND : ALPHA_MASK;
    }
    if (result->image.pixels)
        changed->image = result->index;
}

static void drop_unused_images(Scene *scene)
{
    Image *all = scene->images;
    scene->images = NULL;
    uint32_t *kept_as = indices_unset(count_of(all));
    for (uint32_t i = 0; i < MAP_KINDS * count_of(scene->materials); i++) {
        Map *map = &scene->materials[i / MAP_KINDS].maps[i % MAP_KINDS];
        if (map->used && kept_as[map->image] == NONE) {
            kept_as[map->image] = count_of(scene->images);
            arrput(scene->images, all[map->image]);
        }
        map->image = map->used ? kept_as[map->image] : 0;
    }
    for (uint32_t i = 0; i < count_of(all); i++)
        if (kept_as[i] == NONE)
            free(all[i].pixels);
    arrfree(all);
    free(kept_as);
}

bool images_derive(Reading *reading)
{
    const uint32_t count = count_of(reading->derivations);
    Scene *scene = &reading->scene;
    Deriving deriving = {.scene = scene};
    uint32_t *job_of = indices_unset(count);
    for (uint32_t i = 0; i < count; i++) {
        const Derivation *derivation = &reading->derivations[i];
        if (!source_of(&scene->materials[derivation->material], derivation->kind)->used)
            continue; // its image is missing or damaged
        const Recipe recipe = make_recipe(scene, derivation);
        hmput(deriving.jobs, recipe, (Result){0});
        job_of[i] = (uint32_t)hmgeti(deriving.jobs, recipe);
    }
    if (deriving.jobs && check_growth(&deriving, reading)) {
        parallel_for_showing("deriving images", (uint32_t)hmlenu(deriving.jobs), derive, &deriving);
        for (size_t i = 0; i < hmlenu(deriving.jobs); i++) {
            deriving.jobs[i].value.index = count_of(scene->images);
            arrput(scene->images, deriving.jobs[i].value.image);
        }
        for (uint32_t i = 0; i < count; i++)
            if (job_of[i] != NONE)
                use_result(&scene->materials[reading->derivations[i].material],
                           reading->derivations[i].kind, &deriving.jobs[job_of[i]].value);
        drop_unused_images(scene);
    }
    hmfree(deriving.jobs);
    free(job_of);
    return !reading->failed;
}
