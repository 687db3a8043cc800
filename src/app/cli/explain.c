#include "app/cli/explain.h"

#include <string.h>

#include "base/grouped.h"

// Takes the stb_ds array of slots.
static Explanation *explain(const DrawnFrame *frame, uint32_t *slots)
{
    const uint32_t count = count_of(slots);
    if (count == 0)
        return NULL;
    LoadedScene *loaded = frame->loaded;
    GpuExplanation *answers = allocate(count, sizeof *answers);
    buffer_read(&loaded->renderer->gpu, query_objects(frame, slots, count, true), 0,
                count * sizeof *answers, answers);
    Explanation *explanations = NULL;
    for (uint32_t i = 0; i < count; i++)
        arrput(explanations, explanation_of(loaded, frame->settings, &answers[i]));
    explanations_find_commands(explanations, count, command_log_read(loaded->command_log, true));
    free(answers);
    arrfree(slots);
    return explanations;
}

static uint32_t *slots_at_pixel(const DrawnFrame *frame, Pixel pixel)
{
    uint32_t slot = NO_OBJECT, *slots = NULL;
    buffer_read(&frame->loaded->renderer->gpu, query_pixel(frame, pixel.x, pixel.y), 0, sizeof slot,
                &slot);
    if (slot < count_of(frame->loaded->layout.objects))
        arrput(slots, slot);
    return slots;
}

static uint32_t *slots_named(const LoadedScene *loaded, const char *text)
{
    Names typed = {0}; // so that bytes that are not UTF-8 match as they do in the file
    const char *name = name_text(&typed, names_add_text(&typed, text));
    uint32_t *slots = NULL;
    for (uint32_t object = 0; object < count_of(loaded->world.objects.entries); object++) {
        const uint32_t slot = slot_of_object(loaded, object);
        if (strcmp(names_at_slot(loaded, slot).name, name) == 0)
            arrput(slots, slot);
    }
    if (!slots)
        report("warning: no object is named \"%.200s\"", name);
    names_free(&typed);
    return slots;
}

Answers answers_find(const DrawnFrame *frame, const Options *options)
{
    Answers answers = {0};
    if (options->has_pick)
        answers.picked = explain(frame, slots_at_pixel(frame, options->pick));
    if (options->explain)
        answers.explained = explain(frame, slots_named(frame->loaded, options->explain));
    return answers;
}

void answers_free(Answers *answers)
{
    arrfree(answers->picked);
    arrfree(answers->explained);
}

static json_t *finite_or_null(float value)
{
    return isfinite(value) ? json_real((double)value) : json_null();
}

static json_t *json_of_command(const Explanation *explanation)
{
    const DrawElementsCommand *command = &explanation->command;
    if (explanation->buffer == 0)
        return json_null();
    return json_pack("{sI sI sI sI}",                                 //
                     "draw", (json_int_t)explanation->buffer - 1,     //
                     "index", (json_int_t)explanation->command_index, //
                     "index_count", (json_int_t)command->index_count, //
                     "instance_count", (json_int_t)command->instance_count);
}

static json_t *json_of_explanation(const Explanation *explanation)
{
    const GpuExplanation *gpu = &explanation->gpu;
    const ObjectNames *names = &explanation->names, *hidden_by = &explanation->hidden_by;
    json_t *json = json_pack("{ss sI ss ss ss so ss sI sI ss so so sI sI sI so}",          //
                             "name", names->name, "object", (json_int_t)names->object,     //
                             "mesh", names->mesh, "material", names->material,             //
                             "fate", FATE_NAMES[gpu->fate],                                //
                             "margin", finite_or_null(deciding_margin(gpu)),               //
                             "margin_reason", describe_margin(explanation).text,           //
                             "lod", (json_int_t)explanation->lod,                          //
                             "lod_count", (json_int_t)explanation->lod_count,              //
                             "lod_reason", describe_lod(explanation).text,                 //
                             "lod_error", finite_or_null(explanation->error),              //
                             "next_lod_error", finite_or_null(explanation->coarser_error), //
                             "triangles", (json_int_t)explanation->triangles,              //
                             "full_triangles", (json_int_t)explanation->full_triangles,    //
                             "batch", (json_int_t)gpu->batch,                              //
                             "command", json_of_command(explanation));
    if (gpu->fate != FATE_OCCLUDED)
        return json;
    const bool is_hidden = hidden_by->object != NO_OBJECT;
    json_object_set_new(json, "hidden_by", is_hidden ? json_string(hidden_by->name) : json_null());
    json_object_set_new(json, "hidden_by_object",
                        is_hidden ? json_integer(hidden_by->object) : json_null());
    return json;
}

void answers_add_to_json(const Answers *answers, const Options *options, json_t *json)
{
    if (options->has_pick)
        json_object_set_new(json, "picked",
                            answers->picked ? json_of_explanation(answers->picked) : json_null());
    if (!options->explain)
        return;
    json_t *list = json_array();
    for (uint32_t i = 0; i < count_of(answers->explained); i++)
        json_array_append_new(list, json_of_explanation(&answers->explained[i]));
    json_object_set_new(json, "explained", list);
}

// As JSON quotes it, so that no control character reaches the terminal.
static void print_name(const char *before, const char *name)
{
    json_t *text = json_string(name);
    fputs(before, stdout);
    json_dumpf(text, stdout, JSON_ENCODE_ANY);
    json_decref(text);
}

static void print_explanation(const Explanation *explanation)
{
    print_name("", explanation->names.name);
    printf(", object %u", explanation->names.object);
    print_name("\n  mesh       ", explanation->names.mesh);
    print_name("\n  material   ", explanation->names.material);
    printf("\n  fate       %s: %s\n", describe_fate(explanation).text,
           describe_margin(explanation).text);
    if (explanation->hidden_by.object != NO_OBJECT) {
        print_name("  hidden by  ", explanation->hidden_by.name);
        printf(", object %u\n", explanation->hidden_by.object);
    }
    printf("  level      %u of 0 to %u: %s\n", explanation->lod, explanation->lod_count - 1,
           describe_lod(explanation).text);
    printf("  triangles  %s of %s\n  batch      %u\n", grouped(explanation->triangles).text,
           grouped(explanation->full_triangles).text, explanation->gpu.batch);
    if (explanation->buffer > 0)
        printf("  command    %u of buffer %u\n", explanation->command_index, explanation->buffer);
}

void answers_print(const Answers *answers, const Options *options)
{
    if (answers->picked)
        print_explanation(answers->picked);
    else if (options->has_pick)
        printf("no object is at %u,%u\n", options->pick.x, options->pick.y);
    for (uint32_t i = 0; i < count_of(answers->explained); i++)
        print_explanation(&answers->explained[i]);
}
