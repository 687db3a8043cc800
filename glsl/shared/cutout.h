// For C and GLSL.
#pragma once

// The mipmaps of a cut-out whose alpha keeps its coverage. The test reads no smaller one.
#define COVERAGE_MIPMAPS 3
