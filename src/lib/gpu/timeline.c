#include "lib/gpu/timeline.h"

void timeline_create(Timeline *timeline)
{
    timeline->count = 0;
    glCreateQueries(GL_TIMESTAMP, MAX_MARKS, timeline->queries);
}

void timeline_destroy(Timeline *timeline)
{
    glDeleteQueries(MAX_MARKS, timeline->queries);
}

void timeline_mark(Timeline *timeline, uint32_t kind, const char *label)
{
    const uint32_t count = timeline->count;
    if (count == MAX_MARKS - 1 || (count > 0 && timeline->stretches[count - 1].kind == kind &&
                                   timeline->stretches[count - 1].label == label))
        return;
    glQueryCounter(timeline->queries[count], GL_TIMESTAMP);
    timeline->stretches[timeline->count++] = (Stretch){kind, label, 0};
}

void timeline_end(Timeline *timeline)
{
    glQueryCounter(timeline->queries[timeline->count], GL_TIMESTAMP);
}

void timeline_resolve(Timeline *timeline)
{
    GLuint64 start = 0;
    glGetQueryObjectui64v(timeline->queries[0], GL_QUERY_RESULT, &start);
    for (uint32_t i = 0; i < timeline->count; i++) {
        GLuint64 end = 0;
        glGetQueryObjectui64v(timeline->queries[i + 1], GL_QUERY_RESULT, &end);
        // A software driver's threads can stamp out of order.
        timeline->stretches[i].ms = end > start ? (double)(end - start) * 1e-6 : 0;
        start = end > start ? end : start;
    }
}
