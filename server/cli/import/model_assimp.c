#include "import/model.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <tactus/internal/errors.h>

#include "import/crash_guard.h"
#include "import/memory.h"
#include "import/transform.h"

/* Instancing lets a small file stand for any number. Well above a mesh's limit, since hulls have none. */
enum { MOST_TRIANGLES = 1 << 24, MOST_VERTICES = 3 * MOST_TRIANGLES };

typedef struct walker {
    const struct aiScene *scene;
    const struct aiNode *ignored; /* a node whose transform does not count */
    cli_mesh *mesh;
    tac_error *error;
} walker;

static transform transform_of(const struct aiMatrix4x4 *m)
{
    return (transform){{{m->a1, m->a2, m->a3}, {m->b1, m->b2, m->b3}, {m->c1, m->c2, m->c3}},
                       {m->a4, m->b4, m->c4}};
}

static transform place_of(const walker *walk, const struct aiNode *node)
{
    transform place = no_transform();
    for (; node && node != walk->ignored; node = node->mParent) {
        transform local = transform_of(&node->mTransformation);
        place = chained(&local, place);
    }
    return place;
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name)
{
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (uint32_t i = 0; !found && i < node->mNumChildren; i++)
        found = find_node(node->mChildren[i], name);
    return found;
}

static point vertex_of(const struct aiMesh *source, uint32_t index)
{
    return (point){source->mVertices[index].x, source->mVertices[index].y, source->mVertices[index].z};
}

/* A skinned vertex stands where its bones put it, whatever its node says. Updates `mirrored` likewise. */
static void pose_by_bones(const walker *walk, const struct aiMesh *source, point *vertices, bool *mirrored)
{
    double *weights = cli_allocate(source->mNumVertices, sizeof *weights);
    for (uint32_t i = 0; i < source->mNumBones; i++) {
        const struct aiBone *bone = source->mBones[i];
        const struct aiNode *node = find_node(walk->scene->mRootNode, bone->mName.data);
        transform place = place_of(walk, node);
        transform pose = chained(&place, transform_of(&bone->mOffsetMatrix));
        for (uint32_t k = 0; node && k < bone->mNumWeights; k++) {
            uint32_t index = bone->mWeights[k].mVertexId;
            double weight = bone->mWeights[k].mWeight;
            if (index >= source->mNumVertices || !(weight > 0))
                continue;
            point posed = transformed(&pose, vertex_of(source, index));
            weights[index] += weight;
            vertices[index] = between(vertices[index], posed, weight / weights[index]);
            *mirrored = is_mirror(&pose);
        }
    }
    free(weights);
}

static tac_status add_triangles(const walker *walk, const struct aiMesh *source, uint32_t first,
                                bool mirrored)
{
    for (uint32_t i = 0; i < source->mNumFaces; i++) {
        if (source->mFaces[i].mNumIndices != 3)
            continue;
        const unsigned *c = source->mFaces[i].mIndices;
        for (int k = 0; k < 3; k++)
            if (c[k] >= source->mNumVertices)
                return tac_fail(walk->error, TAC_ERROR_DAMAGED, NULL,
                                "is damaged: face %u of mesh %q uses vertex %u of only %u; export it again",
                                i, source->mName.data, c[k], source->mNumVertices);
        APPEND(walk->mesh->triangles,
               ((cli_triangle){{first + c[0], first + c[1 + mirrored], first + c[2 - mirrored]}}));
    }
    return TAC_OK;
}

static tac_status add_instance(const walker *walk, const struct aiNode *node, const struct aiMesh *source)
{
    point_list *vertices = &walk->mesh->vertices;
    size_t first = vertices->count;
    if (!source->mVertices || source->mNumVertices == 0 || !source->mFaces)
        return TAC_OK;
    if (first + source->mNumVertices > MOST_VERTICES ||
        walk->mesh->triangles.count + source->mNumFaces > MOST_TRIANGLES)
        return tac_fail(
            walk->error, TAC_ERROR_LIMIT, NULL,
            "has more than %u triangles or %u vertices, counting every instance; export it in parts",
            (uint32_t)MOST_TRIANGLES, (uint32_t)MOST_VERTICES);
    transform place = place_of(walk, node);
    bool mirrored = is_mirror(&place);
    for (uint32_t i = 0; i < source->mNumVertices; i++)
        APPEND(*vertices, transformed(&place, vertex_of(source, i)));
    if (source->mNumBones > 0)
        pose_by_bones(walk, source, vertices->items + first, &mirrored);
    for (uint32_t i = 0; i < source->mNumVertices; i++)
        if (!isfinite(dot(vertices->items[first + i], (point){1, 1, 1})))
            return tac_fail(walk->error, TAC_ERROR_INVALID, NULL,
                            "vertex %u of mesh %q, under node %q, is NaN or infinite; mend it in the model",
                            i, source->mName.data, node->mName.data);
    return add_triangles(walk, source, (uint32_t)first, mirrored);
}

static tac_status add_node(const walker *walk, const struct aiNode *node)
{
    tac_status status = TAC_OK;
    for (uint32_t i = 0; status == TAC_OK && i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= walk->scene->mNumMeshes)
            return tac_fail(walk->error, TAC_ERROR_DAMAGED, NULL,
                            "is damaged: node %q uses a mesh that is not there; export it again",
                            node->mName.data);
        status = add_instance(walk, node, walk->scene->mMeshes[node->mMeshes[i]]);
    }
    for (uint32_t i = 0; status == TAC_OK && i < node->mNumChildren; i++)
        status = add_node(walk, node->mChildren[i]);
    return status;
}

/* NaN if it is not there. */
static double read_setting(const struct aiMetadata *settings, const char *key)
{
    for (uint32_t i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return NAN;
}

/* FBX counts in centimetres times a factor, along axes of its choice. False for other formats. */
static bool read_fbx_settings(const struct aiMetadata *settings, cli_model *model)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double factor = read_setting(settings, "UnitScaleFactor");
    if (!(factor > 0 && isfinite(factor)))
        return false;
    /* The factor has been through a float, which 2.54 does not survive. */
    model->unit = factor < 0.01 ? factor / 100 : round(factor * 1e4) / 1e6;
    point axes[3];
    for (int k = 0; k < 3; k++) {
        double axis = read_setting(settings, keys[k][0]);
        axes[k] =
            times((point){axis == 0, axis == 1, axis == 2}, read_setting(settings, keys[k][1]) < 0 ? -1 : 1);
    }
    if (dot(cross(axes[0], axes[1]), axes[2]) != 0)
        memcpy(model->axes, axes, sizeof axes);
    return true;
}

static tac_status flatten(const struct aiScene *scene, cli_model *model, tac_error *error)
{
    /* An FBX root has no transform of its own; later releases of Assimp put the unit and axes there. */
    bool is_fbx = read_fbx_settings(scene->mMetaData, model);
    walker walk = {scene, is_fbx ? scene->mRootNode : NULL, &model->mesh, error};
    /* A file of bare bones or motions gets a stand-in mesh, and this flag. */
    if (!scene->mRootNode || (scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE))
        return TAC_OK;
    return add_node(&walk, scene->mRootNode);
}

typedef TAC_LIST(char) text_list;

/* Assimp drops an OBJ file's vertex without a word if it has a number such as ".5" or follows a byte-order
 * mark, and every later face then has the wrong corners. Gives the file without those, or nothing if it has
 * none. */
static text_list mended_obj(const char *path)
{
    const char *ending = strrchr(path, '.');
    FILE *file = ending && strcasecmp(ending, ".obj") == 0 ? fopen(path, "rb") : NULL;
    text_list text = {0};
    if (!file)
        return text;
    bool is_mended = false;
    for (int before = 0, last = 0, next = 0; (next = getc(file)) != EOF; before = last, last = next) {
        if (isblank(before) && last == '.' && isdigit(next)) {
            text.items[text.count - 1] = '0';
            APPEND(text, '.');
            is_mended = true;
        }
        APPEND(text, (char)next);
        if (text.count == 3 && memcmp(text.items, "\xEF\xBB\xBF", 3) == 0) {
            text.count = 0;
            is_mended = true;
        }
    }
    if (!is_mended || ferror(file) || text.count == 0 || text.count > UINT_MAX) {
        free(text.items);
        text = (text_list){0};
    }
    (void)fclose(file);
    return text;
}

tac_status cli_read_model(const char *path, cli_model *model, tac_error *error)
{
    *model = (cli_model){.unit = 1, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    cli_raise_crash_guard(path);
    const text_list mended = mended_obj(path);
    const struct aiScene *scene = mended.items ? aiImportFileFromMemory(mended.items, (unsigned)mended.count,
                                                                        aiProcess_Triangulate, "obj")
                                               : aiImportFile(path, aiProcess_Triangulate);
    free(mended.items);
    tac_status status =
        scene ? flatten(scene, model, error)
              : tac_fail(error, TAC_ERROR_DAMAGED, NULL,
                         "is damaged, or is not glTF, OBJ, STL or FBX. Assimp says: %s", aiGetErrorString());
    if (scene)
        aiReleaseImport(scene);
    cli_lower_crash_guard();
    if (status != TAC_OK)
        cli_mesh_free(&model->mesh);
    return status;
}
