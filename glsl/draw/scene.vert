#include "draw/corner.glsl"
#include "draw/visible.glsl"
#include "raster/snap.glsl"
#if defined(IDENTIFY) && !defined(DIRECT_CALLS)
#include "draw/read_commands.glsl"
#endif

#ifdef PULLED_VERTICES // no vertex array can describe those of a page
#include "draw/mesh_data.glsl"
#else
layout(location = ATTRIBUTE_POSITION) in vec3 position;
layout(location = ATTRIBUTE_NORMAL) in vec3 normal;
layout(location = ATTRIBUTE_UV) in vec4 uv;
layout(location = ATTRIBUTE_COLOR) in vec4 color;
layout(location = ATTRIBUTE_TANGENT) in vec4 tangent;
#endif

#define VARYING(type, name) out type name
#include "draw/varyings.glsl"
invariant gl_Position;

#ifndef FIRST_INSTANCE
#define FIRST_INSTANCE gl_BaseInstance
#endif

void main()
{
    // gl_InstanceID starts at 0 in every command; the base instance is where its range starts.
    uint first = FIRST_INSTANCE;
    v_object = visible[first + gl_InstanceID];
    // From the command, not the instance: a bindless handle must be uniform over a command.
    v_material = objects[visible[first]].material;

#ifdef PULLED_VERTICES
    Corner corner = fetch_corner(objects[v_object], gl_VertexID);
#else
    Corner corner = Corner(position, normal, uv, color, tangent);
    corner = place_corner(objects[v_object], gl_VertexID, corner);
#endif
    gl_Position = project(corner.position);
    v_position = corner.position;
    v_normal = vec4(corner.normal, 0);
    v_uv = corner.uv;
    v_color = corner.color;
    v_tangent = corner.tangent;
#if defined(IDENTIFY) && defined(DIRECT_CALLS)
    v_first_index = INDEX_IS_IN_BATCH;
#elif defined(IDENTIFY)
    v_first_index = commands[gl_DrawID].first_index;
#endif
#if defined(ATOMICS_64) || defined(LAYERS)
    gl_Position = snapped_in_clip_space(gl_Position);
#endif
#if defined(SOFTWARE) && defined(SHOW_IDS)
    // llvmpipe decides which way a sliver faces in one of two places, by whether other triangles of
    // the draw need clipping. A cull distance fixes the place, so that `verify` can compare bits.
    gl_CullDistance[0] = 1;
#endif
}
