// Step 3. Nothing is bound between two commands, so each vertex looks up what it belongs to.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
out Surface { vec3 from_eye; vec2 uv; flat float sunlight; flat uint material; } surface;

void main()
{
    // gl_InstanceID starts at 0 in every command. The base instance says where its list starts.
    Object object = objects[visible[gl_BaseInstanceARB + gl_InstanceID]];
    vec4 world = object.model * vec4(position, 1);
    gl_Position = view_projection * world;

    surface.from_eye = world.xyz - eye.xyz;
    surface.uv = uv;
    surface.sunlight = object.sunlight;
    surface.material = commands[gl_DrawIDARB].material; // gl_DrawID is the command's index
}
