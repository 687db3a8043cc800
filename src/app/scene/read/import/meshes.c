#include <meshoptimizer.h>

#include "app/scene/read/import/steps.h"
#include "app/scene/read/vertex.h"

static vec3s v3_from(struct aiVector3D v)
{
    return v3(v.x, v.y, v.z);
}

// These formats hold colours as a screen shows them.
static uint16_t linear_channel(float srgb)
{
    return color_channel(linear_from_srgb(srgb));
}

static Vertex convert_vertex(const struct aiMesh *source, uint32_t index, bool with_normal)
{
    Vertex vertex = {.position = v3_from(source->mVertices[index]), .color = COLOR_WHITE};
    if (with_normal)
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

static Influence *convert_bones(const struct aiMesh *source)
{
    Influence *skin = NULL;
    for (uint32_t i = 0; i < source->mNumVertices; i++)
        arrput(skin, (Influence){0});
    for (uint32_t index = 0; index < source->mNumBones; index++) {
        const struct aiBone *bone = source->mBones[index];
        for (uint32_t i = 0; i < bone->mNumWeights; i++)
            if (bone->mWeights[i].mVertexId < count_of(skin))
                influence_add(&skin[bone->mWeights[i].mVertexId], (uint16_t)(index + 1),
                              bone->mWeights[i].mWeight);
    }
    for (uint32_t i = 0; i < count_of(skin); i++)
        influence_finish(&skin[i]);
    return skin;
}

static uint32_t *convert_triangles(Reading *reading, const struct aiMesh *source)
{
    uint32_t *indices = NULL;
    for (uint32_t i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        for (uint32_t corner = 0; corner < 3 && face->mNumIndices == 3; corner++) {
            const uint32_t index = face->mIndices[corner];
            if (index >= source->mNumVertices)
                reading_fail(reading, "index %u is out of range: there are %u vertices", index,
                             source->mNumVertices);
            else if (!v3_is_finite(v3_from(source->mVertices[index])))
                reading_fail(reading, "face %u has a position that is not finite", i);
            arrput(indices, index);
        }
    }
    return indices;
}

// assimp gives most formats a vertex for each corner. This also drops those that are unused.
static void weld(Mesh *mesh)
{
    const size_t count = count_of(mesh->vertices), corners = count_of(mesh->indices);
    const struct meshopt_Stream streams[] = {{mesh->vertices, sizeof(Vertex), sizeof(Vertex)},
                                             {mesh->skin, sizeof(Influence), sizeof(Influence)}};
    uint32_t *remap = allocate(count, sizeof *remap);
    const size_t kept = meshopt_generateVertexRemapMulti(remap, mesh->indices, corners, count,
                                                         streams, mesh->skin ? 2 : 1);
    meshopt_remapIndexBuffer(mesh->indices, mesh->indices, corners, remap);
    meshopt_remapVertexBuffer(mesh->vertices, mesh->vertices, count, sizeof(Vertex), remap);
    arrsetlen(mesh->vertices, kept);
    if (mesh->skin) {
        meshopt_remapVertexBuffer(mesh->skin, mesh->skin, count, sizeof(Influence), remap);
        arrsetlen(mesh->skin, kept);
    }
    free(remap);
}

Mesh import_mesh(Reading *reading, const struct aiScene *scene, uint32_t index)
{
    const struct aiMesh *source = scene->mMeshes[index];
    if (source->mNumBones + 1 >= LIMIT_JOINTS)
        reading_fail(reading, "mesh %u is past the limit of %d joints", index, LIMIT_JOINTS - 1);
    if (source->mMaterialIndex >= scene->mNumMaterials)
        reading_fail(reading, "mesh %u: its material is out of range", index);
    if (!source->mVertices ||
        !reading_reserve_mesh(reading, source->mNumVertices, source->mNumFaces))
        return (Mesh){0};
    Mesh mesh = {.indices = convert_triangles(reading, source)};
    if (!mesh.indices || reading->failed)
        return mesh;

    // STL's normals are its faces' own, or wrong. Without them it shades the same, and welds.
    const bool with_normals = source->mNormals && !reading_is(reading, ".stl");
    arrsetlen(mesh.vertices, source->mNumVertices);
    for (uint32_t i = 0; i < source->mNumVertices; i++)
        mesh.vertices[i] = convert_vertex(source, i, with_normals);
    if (source->mNumBones > 0)
        mesh.skin = convert_bones(source);
    weld(&mesh);
    return mesh;
}
