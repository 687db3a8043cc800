#include "lib/render/core/upload.h"

#include "lib/layout/capacity.h"

static void describe_attribute(GLuint array, GLuint attribute, GLint size, GLenum type,
                               size_t offset)
{
    glEnableVertexArrayAttrib(array, attribute);
    glVertexArrayAttribFormat(array, attribute, size, type, type != GL_FLOAT, (GLuint)offset);
    glVertexArrayAttribBinding(array, attribute, 0);
}

static GLuint create_vertex_array(const Buffers *buffers)
{
    GLuint array;
    glCreateVertexArrays(1, &array);
    glVertexArrayVertexBuffer(array, 0, buffers->storage[BUFFER_VERTICES], 0, sizeof(GpuVertex));
    glVertexArrayElementBuffer(array, buffers->storage[BUFFER_INDICES]);
    describe_attribute(array, ATTRIBUTE_POSITION, 3, GL_FLOAT, offsetof(GpuVertex, position));
    describe_attribute(array, ATTRIBUTE_NORMAL, 4, GL_INT_2_10_10_10_REV,
                       offsetof(GpuVertex, normal));
    describe_attribute(array, ATTRIBUTE_UV, 4, GL_FLOAT, offsetof(GpuVertex, uv));
    describe_attribute(array, ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, offsetof(GpuVertex, color));
    return array;
}

void upload_scene(Renderer *r)
{
    const Layout *layout = r->layout;
    const ListSizes sizes = list_sizes(layout);
    const BufferDescription buffers[] = {
        [BUFFER_OBJECTS] = {"objects", CONTENTS(layout->objects)},
        [BUFFER_GROUPS] = {"groups", CONTENTS(layout->groups)},
        [BUFFER_MODELS] = {"models", CONTENTS(layout->models)},
        [BUFFER_BATCHES] = {"batches", CONTENTS(layout->batches)},
        [BUFFER_VERTICES] = {"vertices", CONTENTS(layout->vertices), .may_be_larger = true},
        [BUFFER_INDICES] = {"indices", CONTENTS(layout->indices), .may_be_larger = true},
        [BUFFER_COUNTERS] = {"counters", .bytes = sizeof(GpuCounters)},
        [BUFFER_KEPT_GROUPS] = {"kept groups", .bytes = sizes.kept_groups},
        [BUFFER_SURVIVORS] = {"survivors", .bytes = sizes.survivors},
        [BUFFER_RANGES] = {"ranges", .bytes = sizes.ranges},
        [BUFFER_VISIBLE] = {"visible objects", .bytes = sizes.visible},
        [BUFFER_COMMANDS] = {"commands", .bytes = sizes.commands},
        [BUFFER_STATISTICS] = {"statistics", .bytes = sizeof(GpuStatistics), .cpu_writes = true},
    };
    buffers_create(&r->buffers, buffers, LENGTH(buffers));
    r->vertex_array = create_vertex_array(&r->buffers);
}
