#define CASE CommandCase
#include "core/write_command.glsl"
#include "labs/probe.glsl"

void probe_run(inout CommandCase it)
{
    write_command(it.batch, it.range);
}
