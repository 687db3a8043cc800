#include "lib/gpu/timeline.h"

#include <string.h>

#include "base/os.h"

const char *const PASS_NAMES[PASS_COUNT] = {"animate",  "shadows", "clear",   "cull",
                                            "clusters", "draw",    "pyramid", "shade",
                                            "blend",    "ao",      "aa"};

void timeline_create(Timeline *timeline)
{
    timeline->count = 0;
    glCreateQueries(GL_TIMESTAMP, MAX_MARKS, timeline->queries);
}

void timeline_destroy(Timeline *timeline)
{
    glDeleteQueries(MAX_MARKS, timeline->queries);
}

void timeline_begin(Timeline *timeline, TimingOptions options)
{
    timeline->count = 0;
    timeline->options = options;
    timeline->kind = PASS_COUNT;
    memset(timeline->cpu_ms, 0, sizeof timeline->cpu_ms);
}

static void mark(Timeline *timeline, const char *label)
{
    const uint32_t count = timeline->count;
    if (count == MAX_MARKS - 1 || (count > 0 && timeline->stretches[count - 1].label == label))
        return;
    glQueryCounter(timeline->queries[count], GL_TIMESTAMP);
    timeline->stretches[timeline->count++] = (Stretch){timeline->kind, label, 0};
    if (timeline->options.flush_each_mark)
        glFlush();
}

static void close_kind(Timeline *timeline)
{
    const double now = os_seconds();
    if (timeline->kind != PASS_COUNT) {
        timeline->cpu_ms[timeline->kind] += (now - timeline->cpu_start) * 1e3;
        glPopDebugGroup();
    }
    timeline->cpu_start = now;
}

void timeline_switch(Timeline *timeline, PassKind kind)
{
    if (kind == timeline->kind || timeline->keeps_kind)
        return;
    close_kind(timeline);
    timeline->kind = kind;
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, kind, -1, PASS_NAMES[kind]);
    mark(timeline, PASS_NAMES[kind]);
}

void timeline_note_shader(Timeline *timeline, const char *path)
{
    if (timeline->options.each_shader && timeline->kind != PASS_COUNT)
        mark(timeline, path);
}

void timeline_end(Timeline *timeline)
{
    close_kind(timeline);
    glQueryCounter(timeline->queries[timeline->count], GL_TIMESTAMP);
}

void timeline_resolve(Timeline *timeline)
{
    // A buffer that the host has bound there would get the results instead.
    GLint query_buffer = 0;
    glGetIntegerv(GL_QUERY_BUFFER_BINDING, &query_buffer);
    glBindBuffer(GL_QUERY_BUFFER, 0);
    GLuint64 start = 0;
    glGetQueryObjectui64v(timeline->queries[0], GL_QUERY_RESULT, &start);
    for (uint32_t i = 0; i < timeline->count; i++) {
        GLuint64 end = 0;
        glGetQueryObjectui64v(timeline->queries[i + 1], GL_QUERY_RESULT, &end);
        // A software driver's threads can stamp out of order.
        timeline->stretches[i].ms = end > start ? (double)(end - start) * 1e-6 : 0;
        start = end > start ? end : start;
    }
    glBindBuffer(GL_QUERY_BUFFER, (GLuint)query_buffer);
}
