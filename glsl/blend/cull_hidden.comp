// The same as cull.comp, and against the pyramid too.
#define OCCLUSION
#include "blend/cull.comp"
