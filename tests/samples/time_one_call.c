#define main sample_main
int main(int argc, char **argv);
#include "one_call.c" // NOLINT(bugprone-suspicious-include)
#undef main

#include "timing.h"

static Renderer gl;
static GLuint query, timed_target, resolved_target;

// The samples are resolved inside the timed span, as they are in WebGPU's render pass.
static Times time_frame(const Frame *frame)
{
    const double start = milliseconds();
    glBeginQuery(GL_TIME_ELAPSED, query);
    draw_frame(&gl, frame, WIDTH, HEIGHT);
    glBlitNamedFramebuffer(timed_target, resolved_target, 0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glEndQuery(GL_TIME_ELAPSED);
    glFlush();
    const double cpu = milliseconds() - start;
    GLuint64 nanoseconds;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    require(glGetError() == GL_NO_ERROR, "the driver reported an error");
    return (Times){cpu, (double)nanoseconds / 1e6};
}

int main(void)
{
    static Scene scene;
    build_scene(&scene);
    open_device();
    printf("%s, %s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION),
           GLAD_GL_ARB_bindless_texture ? "bindless" : "texture array");
    gl = create_renderer(&scene);
    timed_target = create_target(WIDTH, HEIGHT, SAMPLES);
    resolved_target = create_target(WIDTH, HEIGHT, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, timed_target);
    glCreateQueries(GL_TIME_ELAPSED, 1, &query);
    report("one_call", time_frame);
    return 0;
}
