#include "app/scene/read/faces/faces.h"
#include "app/scene/read/import/steps.h"
#include "app/scene/read/vertex.h"
#include "app/scene/read/weld.h"

static vec3s v3_from(struct aiVector3D v)
{
    return v3(v.x, v.y, v.z);
}

// These formats hold colours as a screen shows them.
static uint16_t linear_channel(float srgb)
{
    return color_channel(linear_from_srgb(srgb));
}

static Vertex convert_vertex(const struct aiMesh *source, uint32_t index)
{
    Vertex vertex = {.position = v3_from(source->mVertices[index]), .color = COLOR_WHITE};
    if (source->mNormals)
        vertex.normal = vertex_normal(v3_from(source->mNormals[index]));
    for (int set = 0; set < 2 && source->mTextureCoords[set]; set++) {
        const struct aiVector3D uv = source->mTextureCoords[set][index]; // v points up there
        vertex.uv[set] = (vec2s){{finite_or_zero(uv.x), 1 - finite_or_zero(uv.y)}};
    }
    if (source->mColors[0]) {
        const struct aiColor4D color = source->mColors[0][index];
        vertex.color[0] = linear_channel(color.r);
        vertex.color[1] = linear_channel(color.g);
        vertex.color[2] = linear_channel(color.b);
        vertex.color[3] = color_channel(color.a);
    }
    return vertex;
}

// The most bones that any vertex follows.
static uint32_t count_influences(const struct aiMesh *source)
{
    uint32_t *counts = allocate(source->mNumVertices, sizeof *counts), most = 1;
    for (uint32_t index = 0; index < source->mNumBones; index++)
        for (uint32_t i = 0; i < source->mBones[index]->mNumWeights; i++) {
            const struct aiVertexWeight weight = source->mBones[index]->mWeights[i];
            if (weight.mVertexId < source->mNumVertices && weight.mWeight > 0) {
                counts[weight.mVertexId]++;
                most = MAX(most, counts[weight.mVertexId]);
            }
        }
    free(counts);
    return most;
}

static void convert_bones(Reading *reading, const struct aiMesh *source, Mesh *mesh)
{
    const uint32_t width = count_influences(source);
    if (!reading_reserve(reading, source->mNumVertices, width * sizeof(Influence)))
        return;
    mesh->influence_count = width;
    for (size_t i = 0; i < (size_t)source->mNumVertices * width; i++)
        arrput(mesh->skin, (Influence){0});
    uint32_t *counts = allocate(source->mNumVertices, sizeof *counts);
    for (uint32_t index = 0; index < source->mNumBones; index++)
        for (uint32_t i = 0; i < source->mBones[index]->mNumWeights; i++) {
            const struct aiVertexWeight weight = source->mBones[index]->mWeights[i];
            if (weight.mVertexId < source->mNumVertices && weight.mWeight > 0)
                mesh_influences(mesh, weight.mVertexId)[counts[weight.mVertexId]++] =
                    (Influence){index + 1, weight.mWeight};
        }
    free(counts);
    for (uint32_t i = 0; i < source->mNumVertices; i++)
        influences_finish(mesh_influences(mesh, i), width);
}

static Point corner_position(Reading *reading, const struct aiMesh *source, uint32_t face,
                             uint32_t corner)
{
    const uint32_t index = source->mFaces[face].mIndices[corner];
    if (index >= source->mNumVertices) {
        reading_fail(reading, "index %u is out of range: there are %u vertices", index,
                     source->mNumVertices);
        return (Point){0};
    }
    const vec3s position = v3_from(source->mVertices[index]);
    if (!v3_is_finite(position))
        reading_fail(reading, "face %u has a position that is not finite", face);
    return (Point){{(double)position.x, (double)position.y, (double)position.z}};
}

// assimp's own triangulation loses parts of concave faces, and differs between its versions.
static uint32_t *convert_faces(Reading *reading, const struct aiMesh *source)
{
    uint32_t *indices = NULL;
    Point *outline = NULL;
    Triangulator triangulator = {0};
    for (uint32_t index = 0; index < source->mNumFaces; index++) {
        const struct aiFace *face = &source->mFaces[index];
        if (face->mNumIndices < 3 || !faces_reserve(reading, face->mNumIndices))
            continue;
        arrsetlen(outline, face->mNumIndices);
        for (uint32_t i = 0; i < face->mNumIndices; i++)
            outline[i] = corner_position(reading, source, index, i);
        if (!reading->failed && faces_triangulate(&triangulator, outline, reading))
            for (uint32_t i = 0; i < count_of(triangulator.triangles); i++)
                arrput(indices, face->mIndices[triangulator.triangles[i]]);
    }
    triangulator_free(&triangulator);
    arrfree(outline);
    return indices;
}

Mesh import_mesh(Reading *reading, const struct aiScene *scene, uint32_t index)
{
    const struct aiMesh *source = scene->mMeshes[index];
    if (source->mNumBones + 1 >= LIMIT_JOINTS)
        reading_fail(reading, "mesh %u is past the limit of %d joints", index, LIMIT_JOINTS - 1);
    if (source->mMaterialIndex >= scene->mNumMaterials)
        reading_fail(reading, "mesh %u: its material is out of range", index);
    if (!source->mVertices || !reading_reserve_mesh(reading, source->mNumVertices, 0))
        return (Mesh){0};
    Mesh mesh = {.indices = convert_faces(reading, source)};
    if (!mesh.indices || reading->failed)
        return mesh;

    arrsetlen(mesh.vertices, source->mNumVertices);
    for (uint32_t i = 0; i < source->mNumVertices; i++)
        mesh.vertices[i] = convert_vertex(source, i);
    if (source->mNumBones > 0)
        convert_bones(reading, source, &mesh);
    mesh_weld(&mesh); // assimp gives each corner a vertex
    return mesh;
}
