#include "core/lists.glsl"

// Each defines  void keep(uint object, uint batch).
#ifdef SCAN
#include "scan/keep.glsl"
#else
#include "core/keep.glsl"
#endif
