#include "lib/world/world.h"

#include <stdarg.h>
#include <string.h>

#include "lib/gpu/guest.h"
#include "lib/world/editor.h"

void world_start(OdWorld *world, Scene *scene, Layout *layout, ShapeOptions options)
{
    *world = (OdWorld){.scene = scene,
                       .layout = layout,
                       .options = options,
                       .meshes = handles_create(),
                       .textures = handles_create(),
                       .materials = handles_create(),
                       .objects = handles_create(),
                       .lights = handles_create()};
}

void world_unload(OdWorld *world)
{
    editor_destroy(world->editor);
    renderer_destroy(world->renderer);
    for (int i = 0; i < OD_MAX_VIEWS; i++)
        free(world->views[i]);
    memset(world->views, 0, sizeof world->views);
    world->editor = NULL;
    world->renderer = NULL;
}

void world_free(OdWorld *world)
{
    world_unload(world);
    arrfree(world->meshes.entries);
    arrfree(world->textures.entries);
    arrfree(world->materials.entries);
    arrfree(world->objects.entries);
    arrfree(world->lights.entries);
    arrfree(world->light_links);
    arrfree(world->posed);
    mesh_free(&world->reading);
    scene_free(&world->reading_animation);
}

void world_fail(OdWorld *world, OdResult code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->error.message, sizeof world->error.message, format, arguments);
    va_end(arguments);
    world->error.code = code;
    escape_now(0);
}

void world_note_escape(OdWorld *world, const Escape *escape)
{
    if (escape->missing_bytes == 0)
        return;
    world->error.code = OD_ERROR_OUT_OF_MEMORY;
    snprintf(world->error.message, sizeof world->error.message,
             "out of memory: %.0f MiB more were needed", ceil(escape->missing_bytes / (1 << 20)));
}

void world_check_gpu(OdWorld *world)
{
    Error fault;
    if (!gl_take_fault(world->programs->gl, &fault))
        world_fail(world, OD_ERROR_OUT_OF_MEMORY, "%s", fault.text);
}

// The layout knows poses only from movers. A skinned or morphed object without one is the editor's.
static void set_posed_objects_aside(OdWorld *world)
{
    Scene *scene = world->scene;
    uint32_t posed = 0, kept = 0;
    for (uint32_t i = 0; i < count_of(scene->objects); i++)
        posed += mesh_deforms(&scene->meshes[scene->objects[i].mesh]);
    if (posed == 0 || world->posed)
        return;
    reserve_more(world->posed, posed);
    for (uint32_t i = 0; i < count_of(scene->objects); i++) { // handle i is still object i's
        uint32_t *value = &world->objects.entries[i].value;
        if (mesh_deforms(&scene->meshes[scene->objects[i].mesh]) &&
            !(*value & OBJECT_IS_ANIMATED)) {
            arrput(world->posed, ((struct PosedObject){scene->objects[i], i}));
            *value |= OBJECT_INDEX;
        } else {
            *value = (*value & ~OBJECT_INDEX) | kept;
            scene->objects[kept++] = scene->objects[i];
        }
    }
    arrsetlen(scene->objects, kept);
    for (uint32_t i = 0; i < count_of(scene->movers); i++)
        scene->movers[i].object =
            world->objects.entries[scene->movers[i].object].value & OBJECT_INDEX;
    for (uint32_t i = 0; i < count_of(scene->lights); i++) {
        Light *light = &scene->lights[i];
        light->object =
            light->follows_object ? world->objects.entries[light->object].value & OBJECT_INDEX : 0;
        if (light->object == OBJECT_INDEX) // until add_posed_objects tells it the slot
            light->object = 0;
    }
}

void world_build(OdWorld *world)
{
    if (world->is_built)
        return;
    set_posed_objects_aside(world);
    Layout layout;
    Error error;
    if (!layout_build(&layout, world->scene, world->options, &error))
        world_fail(world, OD_ERROR_OUT_OF_MEMORY, "%s", error.text);
    uint32_t *stored_at = layout_stored_at(&layout);
    for (uint32_t i = 0; i < count_of(world->objects.entries); i++) {
        uint32_t *value = &world->objects.entries[i].value;
        if ((*value & OBJECT_INDEX) != OBJECT_INDEX)
            *value = (*value & ~OBJECT_INDEX) | stored_at[*value & OBJECT_INDEX];
    }
    free(stored_at);
    *world->layout = layout;
    world->is_built = true;
}

static void create_renderer(void *context)
{
    OdWorld *world = context;
    Error error;
    world->renderer = renderer_create(world->programs, world->layout, &error);
    if (!world->renderer)
        world_fail(world, OD_ERROR_OUT_OF_MEMORY, "%s", error.text);
}

Renderer *world_upload(OdWorld *world)
{
    world_build(world);
    if (world->renderer)
        return world->renderer;
    HostState host;
    guest_enter(&host, &world->programs->gl->can);
    const double missing_bytes = escape_caught(create_renderer, world);
    guest_leave(&host);
    if (!world->renderer)
        escape_now(missing_bytes);
    return world->renderer;
}

static void add_posed_objects(OdWorld *world)
{
    for (; count_of(world->posed) > 0; arrsetlen(world->posed, count_of(world->posed) - 1)) {
        const struct PosedObject *posed = &arrlast(world->posed);
        uint32_t *value = &world->objects.entries[posed->handle].value;
        if ((*value & OBJECT_INDEX) == OBJECT_INDEX)
            *value = (*value & OBJECT_HAS_HAD_LIGHT) |
                     objects_add(world->editor, &posed->object, posed->handle);
        for (uint32_t i = 0; *value & OBJECT_HAS_HAD_LIGHT && i < count_of(world->light_links); i++)
            if (handle_index(world->light_links[i].object) == posed->handle)
                editor_put_light(world->editor, i, &world->scene->lights[i],
                                 world->light_links[i].object);
    }
}

Editor *world_edit(OdWorld *world)
{
    if (!world->editor) {
        world_upload(world);
        editor_create(world);
    }
    add_posed_objects(world);
    world->renderer->edits++;
    return world->editor;
}

bool world_flush(OdWorld *world, Error *error)
{
    WORLD_CALL(world, failure(error, "%s", world->error.message))
    if (count_of(world->posed) > 0)
        world_edit(world);
    if (world->has_new_panorama) {
        gpu_panorama_upload(&world->renderer->lights, &world->renderer->gpu,
                            &world->scene->panorama);
        world->renderer->edits++;
    }
    world->has_new_panorama = false;
    if (world->editor)
        editor_flush(world->editor);
    return true;
}
