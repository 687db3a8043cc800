#include "app/cli/bench_json.h"

#include "app/methods/methods.h"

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

static json_t *json_of_times(const Row *row)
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

static json_t *json_of_row(const Row *row)
{
    json_t *json = row_is_timed(row) ? json_of_times(row)
                                     : json_pack("{ss so}", "method", row->settings.method->name,
                                                 "reason", json_text(row->skipped.text));
    json_t *cull = json_array();
    for (uint32_t bit = 0; CULL_NAMES[bit]; bit++)
        if (row->cull >> bit & 1)
            json_array_append_new(cull, json_string(CULL_NAMES[bit]));
    json_object_update_new(json, json_pack("{ss* so sf ss}", "variant", row->variant, "cull", cull,
                                           "lod_error", (double)row->lod_error, "compaction",
                                           COMPACTION_NAMES[row->settings.compaction]));
    return json;
}

static json_t *json_of_setting(const Bench *bench)
{
    return json_pack("{so sb so s[ii]}",                     //
                     "renderer", json_text(bench->renderer), //
                     "software", bench->software,            //
                     "scene", json_text(bench->scene),       //
                     "size", (int)bench->width, (int)bench->height);
}

static json_t *json_of_rows(const Bench *bench)
{
    json_t *results = json_array(), *variants = json_array(), *skipped = json_array();
    for (const Row *row = bench->rows; row < bench->rows + count_of(bench->rows); row++)
        json_array_append_new(!row_is_timed(row) ? skipped
                              : row->variant     ? variants
                                                 : results,
                              json_of_row(row));
    return json_pack("{sI sI sI so so so}",                     //
                     "objects", (json_int_t)bench->objects,     //
                     "batches", (json_int_t)bench->batches,     //
                     "gpu_bytes", (json_int_t)bench->gpu_bytes, //
                     "results", results, "variants", variants, "skipped", skipped);
}

json_t *json_of_bench(const Bench *bench)
{
    json_t *json = json_of_setting(bench);
    json_object_update_new(json, json_of_rows(bench));
    return json;
}

json_t *json_of_sweep(const Sweep *sweep)
{
    json_t *json = json_of_setting(sweep->points), *points = json_array();
    for (uint32_t i = 0; i < count_of(sweep->points); i++)
        json_array_append_new(points, json_of_rows(&sweep->points[i]));
    json_object_update_new(
        json, json_pack("{ss so}", "sweep", SWEEP_NAMES[sweep->axis], "points", points));
    return json;
}

static json_t *json_of_cost(CallCost cost)
{
    return json_pack("{sf sf}", "cpu_us", cost.cpu_us, "finished_us", cost.finished_us);
}

void json_add_summary(json_t *json, double load_ms, const Machine *machine, char *const *verdict)
{
    json_t *paragraphs = json_array();
    for (uint32_t i = 0; i < count_of(verdict); i++)
        json_array_append_new(paragraphs, json_text(verdict[i]));
    json_object_update_new(json, json_pack("{sf so}", "load_ms", load_ms, "verdict", paragraphs));
    if (machine->is_measured)
        json_object_set_new(json, "draw_call",
                            json_pack("{so so}", "plain", json_of_cost(machine->plain),
                                      "changed_state", json_of_cost(machine->changed_state)));
}
