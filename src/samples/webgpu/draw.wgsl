// Step 3. The CPU has bound this batch's material, and its range of `visible` as a vertex buffer.
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> objects: array<Object>;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var material_texture: texture_2d<f32>;
@group(1) @binding(2) var material_sampler: sampler;

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat) sunlight: f32,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) uv: vec2f, @location(2) id: u32) -> Surface {
    let object = objects[id];
    let world = object.model * vec4f(position, 1);
    var clip = frame.view_projection * world;
    clip.z = (clip.z + clip.w) / 2; // the matrix gives GL's depth, from -1 to 1; here it is 0 to 1
    return Surface(clip, world.xyz - frame.eye.xyz, uv, object.sunlight);
}

const SUNLIGHT = vec3f(2.9, 2.1, 1.3);
const SKYLIGHT = vec3f(0.36, 0.48, 0.74);

fn sky(direction: vec3f) -> vec3f {
    let glow = pow(max(dot(direction, frame.sun.xyz), 0.0), 3.0);
    let horizon = mix(vec3f(0.85, 0.95, 1.15), vec3f(2.6, 1.6, 0.8), glow);
    return mix(vec3f(0.06, 0.26, 0.85), horizon, exp(-7.0 * max(direction.y, 0.0)));
}

@fragment
fn fragment(surface: Surface) -> @location(0) vec4f {
    let albedo = textureSample(material_texture, material_sampler, surface.uv).rgb;

    let view = normalize(surface.from_eye);
    var normal = normalize(cross(dpdx(surface.from_eye), dpdy(surface.from_eye)));
    normal = faceForward(normal, view, normal);
    let sunlit = surface.sunlight * max(dot(normal, frame.sun.xyz), 0.0);
    var color = albedo * (SUNLIGHT * sunlit + SKYLIGHT * (0.75 + 0.25 * normal.y) + material.glow);
    let fresnel = pow(max(1.0 - abs(dot(normal, view)), 0.0), 5.0);
    color = mix(color, sky(reflect(view, normal)), material.gloss * fresnel);
    color = mix(sky(view), color, exp(-pow(length(surface.from_eye) / 560.0, 2.5)));
    return vec4f(pow(1.0 - exp(-1.3 * color), vec3f(1.0 / 2.2)), 1);
}
