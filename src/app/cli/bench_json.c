#include "app/cli/bench_json.h"

#include "app/bench/route.h"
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

static void add_route_times(json_t *json, const Bench *bench, const Row *row)
{
    const uint32_t frame = route_worst_frame(row);
    const FrameTimes *times = &row->times[frame];
    char *options = route_options(bench, frame);
    json_t *worst = json_pack("{sI sf sf sf sf sI sI so}",                      //
                              "frame", (json_int_t)frame,                       //
                              "time", route_seconds(bench, frame),              //
                              "ms", row->cost.worst,                            //
                              "cpu_ms", times->cpu_ms, "gpu_ms", times->gpu_ms, //
                              "drawn_objects", (json_int_t)times->objects,      //
                              "drawn_triangles", (json_int_t)times->triangles,  //
                              "options", json_text(options));
    free(options);
    json_object_update_new(json, json_pack("{sf sf sf sf sf so so*}",     //
                                           "cpu_p99_ms", row->cpu.p99,    //
                                           "gpu_p99_ms", row->gpu.p99,    //
                                           "median_ms", row->cost.median, //
                                           "p95_ms", row->cost.p95,       //
                                           "p99_ms", row->cost.p99,       //
                                           "worst", worst,                //
                                           "still_ms",
                                           row->still_ms > 0 ? json_real(row->still_ms) : NULL));
}

static json_t *json_of_row(const Bench *bench, const Row *row)
{
    json_t *json = row_is_timed(row) ? json_of_times(row)
                                     : json_pack("{ss so}", "method", row->settings.method->name,
                                                 "reason", json_text(row->skipped.text));
    if (row_is_timed(row) && bench->route.frames)
        add_route_times(json, bench, row);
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
                              json_of_row(bench, row));
    return json_pack("{sI sI sI so so so}",                     //
                     "objects", (json_int_t)bench->objects,     //
                     "batches", (json_int_t)bench->batches,     //
                     "gpu_bytes", (json_int_t)bench->gpu_bytes, //
                     "results", results, "variants", variants, "skipped", skipped);
}

static json_t *json_of_mesh(const MeshCost *cost)
{
    json_t *burdens = json_array();
    for (uint32_t bit = 0; bit < BURDEN_KINDS; bit++)
        if (cost->burdens >> bit & 1)
            json_array_append_new(burdens, json_string(BURDEN_NAMES[bit]));
    return json_pack("{so so sI sI sf sf sf sf sf so}",      //
                     "name", json_text(cost->name),          //
                     "material", json_text(cost->material),  //
                     "mesh", (json_int_t)cost->mesh,         //
                     "part", (json_int_t)cost->part,         //
                     "triangles", cost->triangles,           //
                     "fragments", cost->fragments,           //
                     "pixels", cost->pixels,                 //
                     "triangle_share", cost->triangle_share, //
                     "fragment_share", cost->fragment_share, //
                     "held_back_by", burdens);
}

static json_t *json_of_route(const Bench *bench)
{
    const Route *route = &bench->route;
    json_t *winners = json_array(), *meshes = json_array();
    const Row **rows = route_method_rows(bench);
    Section *sections = rows ? route_sections(rows) : NULL;
    for (const Section *part = sections; part < sections + count_of(sections); part++)
        json_array_append_new(winners, json_pack("{ss sf sf sf}",                               //
                                                 "method", part->winner->settings.method->name, //
                                                 "from", route_seconds(bench, part->first),     //
                                                 "to", route_seconds(bench, part->end),         //
                                                 "median_ms", part->ms));
    arrfree(sections);
    arrfree(rows);
    for (uint32_t i = 0; i < count_of(route->meshes); i++)
        json_array_append_new(meshes, json_of_mesh(&route->meshes[i]));
    return json_pack("{sI sf sf so so}", "frames", (json_int_t)route->frames,       //
                     "start", route_seconds(bench, 0), "fps", route->sequence.rate, //
                     "winners", winners, "meshes", meshes);
}

json_t *json_of_bench(const Bench *bench)
{
    json_t *json = json_of_setting(bench);
    json_object_update_new(json, json_of_rows(bench));
    if (bench->route.frames)
        json_object_set_new(json, "path", json_of_route(bench));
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
