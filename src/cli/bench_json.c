#include "cli/bench_json.h"

#include "render/methods/methods.h"

static void add_passes(json_t *json, const Row *row)
{
    json_t *passes = json_object(), *shaders = json_array();
    for (int pass = 0; pass < PASS_COUNT; pass++)
        json_object_set_new(passes, PASS_NAMES[pass], json_real(row->pass_ms[pass]));
    for (const Stretch *shader = row->shaders; shader < row->shaders + row->shader_count; shader++)
        json_array_append_new(shaders, json_pack("{ss ss sf}", "pass", PASS_NAMES[shader->kind],
                                                 "shader", shader->label, "ms", shader->ms));
    json_object_update_new(json, json_pack("{so so}", "passes", passes, "shaders", shaders));
}

static json_t *json_of_row(const Row *row)
{
    json_t *json = json_of_report(&row->last);
    json_object_update_new(json, json_pack("{sf sf sf sf sf sf sI}",   //
                                           "cpu_ms", row->cpu.median,  //
                                           "cpu_p95_ms", row->cpu.p95, //
                                           "gpu_ms", row->gpu.median,  //
                                           "gpu_p95_ms", row->gpu.p95, //
                                           "cull_ms", row->cull_ms,    //
                                           "frame_ms", row->frame_ms,  //
                                           "frames", (json_int_t)row->frames));
    if (row->shader_count > 0)
        add_passes(json, row);
    return json;
}

json_t *json_of_bench(const Bench *bench, double load_ms)
{
    json_t *results = json_array(), *skipped = json_array();
    for (const Row *row = bench->rows; row < bench->rows + count_of(bench->rows); row++)
        if (row_is_timed(row))
            json_array_append_new(results, json_of_row(row));
        else
            json_array_append_new(skipped,
                                  json_pack("{ss so}", "method", row->settings.method->name,
                                            "reason", json_text(row->skipped.text)));
    return json_pack("{so sb so sf sI so so}",                  //
                     "renderer", json_text(bench->renderer),    //
                     "software", bench->software,               //
                     "scene", json_text(bench->scene),          //
                     "load_ms", load_ms,                        //
                     "gpu_bytes", (json_int_t)bench->gpu_bytes, //
                     "results", results, "skipped", skipped);
}
