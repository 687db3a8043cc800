#include "lib/gpu/interface.h"

#include "base/memory.h"

uint64_t block_hash(const char *name)
{
    return stbds_hash_string((char *)name, 0);
}

static GLuint count_resources(GLuint program, GLenum kind)
{
    GLint count = 0;
    glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static bool number_blocks(GLuint program, GLenum kind, uint32_t most, Blocks *blocks, Error *error)
{
    blocks->count = count_resources(program, kind);
    if (blocks->count > most)
        return failure(error, "it has %u blocks of one kind, and there are bindings for %u",
                       blocks->count, most);
    for (GLuint i = 0; i < blocks->count; i++) {
        BlockName *name = &blocks->names[i];
        glGetProgramResourceName(program, kind, i, sizeof name->text, NULL, name->text);
        name->hash = block_hash(name->text);
        (kind == GL_UNIFORM_BLOCK ? glUniformBlockBinding : glShaderStorageBlockBinding)(program, i,
                                                                                         i);
    }
    return true;
}

bool program_reflect(Program *program, GLuint name, const Capabilities *can, Error *error)
{
    *program = (Program){.name = name};
    for (GLuint i = count_resources(name, GL_UNIFORM); i-- > 0;) {
        GLint type_and_location[2] = {0};
        glGetProgramResourceiv(name, GL_UNIFORM, i, 2, (GLenum[]){GL_TYPE, GL_LOCATION}, 2, NULL,
                               type_and_location);
        const GLint location = type_and_location[1];
        if (type_and_location[0] == GL_UNSIGNED_INT && location >= 0 && location < MAX_PARAMETERS)
            program->has_parameter[location] = true;
    }
    return number_blocks(name, GL_SHADER_STORAGE_BLOCK, MIN(can->storage_bindings, MAX_BLOCKS),
                         &program->storage, error) &&
           number_blocks(name, GL_UNIFORM_BLOCK, MAX_BLOCKS, &program->uniforms, error);
}
