// The command bit stands at the other end of the stretch that it may stand in.
#define AFTER_GROUP_CULL (GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT)
#define AFTER_OBJECT_CULL GL_SHADER_STORAGE_BARRIER_BIT /* not GL_ALL_BARRIER_BITS */
#define AFTER_COMMANDS                                                                             \
    (GL_SHADER_STORAGE_BARRIER_BIT | /* for the scatter pass and the draw */ GL_COMMAND_BARRIER_BIT)
#define AFTER_SCATTER (GL_SHADER_STORAGE_BARRIER_BIT)
