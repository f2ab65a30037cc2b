/* Model files of each format, through the real `tactus`. All hold one tetrahedron, with a corner at the
 * origin and edges of 1, 2 and 3 along x, y and z, so a volume of 1. */
#include "scenes.h"

#include <stdio.h>

#define OBJ_VERTICES "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n"
#define OBJ_FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

typedef struct tetrahedron {
    float vertices[4][3];
    uint16_t faces[4][3];
    uint8_t joints[4][4];
    float weights[4][4];
} tetrahedron;

static const tetrahedron usual = {{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}},
                                  {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}},
                                  {{0}, {0}, {1}, {0}},
                                  {{1}, {1}, {1}, {1}}};

/* Its volume is positive only if its triangles face outwards. */
static void assert_mesh(json_t *body, size_t vertex_count, box bounds, double volume)
{
    json_t *vertices = json_object_get(shape_of(body, 0), "vertices");
    json_t *triangles = json_object_get(shape_of(body, 0), "triangles");
    assert_int_equal(json_array_size(vertices), vertex_count);
    assert_int_equal(json_array_size(triangles), vertex_count);
    box found = empty_box();
    double enclosed = 0;
    for (size_t i = 0; i < vertex_count; i++) {
        point indices = point_of(json_array_get(triangles, i)), c[3];
        for (int k = 0; k < 3; k++)
            c[k] = point_of(json_array_get(vertices, (size_t)along(indices, k)));
        enclosed += dot(cross(c[0], c[1]), c[2]) / 6;
        found = box_with(found, point_of(json_array_get(vertices, i)));
    }
    if (!same_point(found.low, bounds.low) || !same_point(found.high, bounds.high) ||
        fabs(enclosed / volume - 1) > 1e-9)
        fail_msg("from (%.9g, %.9g, %.9g) to (%.9g, %.9g, %.9g), volume %g", found.low.x, found.low.y,
                 found.low.z, found.high.x, found.high.y, found.high.z, enclosed);
}

static void assert_usual(json_t *body)
{
    assert_mesh(body, 4, (box){{0, 0, 0}, {1, 2, 3}}, 1);
}

static void write_binary_stl(const char *path, const tetrahedron *shape)
{
    uint8_t bytes[84 + 4 * 50] = {[80] = 4};
    for (size_t i = 0; i < 12; i++)
        memcpy(bytes + 96 + i / 3 * 50 + i % 3 * 12, shape->vertices[shape->faces[i / 3][i % 3]], 12);
    write_file(path, bytes, sizeof bytes);
}

/* Mesh 0 is plain, and mesh 1 is skinned: its top vertex to joint 1, and the rest to joint 0. */
static const char *gltf_text(tac_arena *arena, const char *nodes, const char *uri)
{
    char text[2048];
    snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], %s,"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]},"
        " {'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}, 'indices': 1}]}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
        " {'bufferView': 0, 'byteOffset': 48, 'componentType': 5123, 'count': 12, 'type': 'SCALAR'},"
        " {'bufferView': 0, 'byteOffset': 72, 'componentType': 5121, 'count': 4, 'type': 'VEC4'},"
        " {'bufferView': 0, 'byteOffset': 88, 'componentType': 5126, 'count': 4, 'type': 'VEC4'},"
        " {'bufferView': 0, 'byteOffset': 152, 'componentType': 5126, 'count': 2, 'type': 'MAT4'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 280}], 'buffers': [{%s'byteLength': 280}]}",
        nodes, uri);
    return requote(arena, text);
}

static void write_buffer(FILE *file)
{
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    fwrite(&usual, sizeof usual, 1, file);
    fwrite(identity, sizeof identity, 1, file);
    fwrite(identity, sizeof identity, 1, file);
    assert_int_equal(fclose(file), 0);
}

static void write_gltf(tac_arena *arena, const char *nodes)
{
    write_text("a.gltf", gltf_text(arena, nodes, "'uri': 'a.bin', "));
    write_buffer(fopen("a.bin", "wb"));
}

static void write_glb(tac_arena *arena)
{
    const char *text = gltf_text(arena, "'nodes': [{'mesh': 0}]", "");
    uint32_t size = ((uint32_t)strlen(text) + 3) / 4 * 4;
    FILE *file = fopen("a.glb", "wb");
    fwrite((uint32_t[]){0x46546C67, 2, 28 + size + 280, size, 0x4E4F534A}, 4, 5, file);
    fprintf(file, "%-*s", (int)size, text);
    fwrite((uint32_t[]){280, 0x004E4942}, 4, 2, file);
    write_buffer(file);
}

static void write_fbx(tac_arena *arena, double centimetres, bool z_is_up)
{
    char text[2048];
    snprintf(
        text, sizeof text,
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\nProperties70: {\nP: 'UpAxis', 'int', 'Integer', '',%d\n"
        "P: 'FrontAxis', 'int', 'Integer', '',%d\nP: 'FrontAxisSign', 'int', 'Integer', '',%d\n"
        "P: 'UnitScaleFactor', 'double', 'Number', '',%g\n}\n}\n"
        "Objects: {\nGeometry: 1, 'Geometry::a', 'Mesh' {\nVertices: *12 {\na: 0,0,0,1,0,0,0,2,0,0,0,3\n}\n"
        "PolygonVertexIndex: *12 {\na: 0,2,-2,0,1,-4,0,3,-3,1,2,-4\n}\n}\n"
        "Model: 2, 'Model::a', 'Mesh' {\nVersion: 232\n}\n}\n"
        "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\n}\n",
        z_is_up ? 2 : 1, z_is_up ? 1 : 2, z_is_up ? -1 : 1, centimetres);
    write_text("a.fbx", requote(arena, text));
}

static void every_format_gives_the_same_welded_mesh(void **state)
{
    write_text("a.obj", OBJ_VERTICES OBJ_FACES);
    write_binary_stl("a.stl", &usual);
    write_gltf(*state, "'nodes': [{'mesh': 0}]");
    write_glb(*state);
    write_fbx(*state, 100, false);
    static const char *const files[] = {"a.obj", "a.stl", "a.gltf", "a.glb", "a.fbx"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        json_t *body = import_body(*state, files[i]);
        assert_usual(body);
        assert_string_equal(text_of(body, "name"), "a");
        assert_string_equal(text_of(body, "type"), "static");
    }
}

static void units_scale_up_axis_and_origin_place_the_model(void **state)
{
    write_text("a.obj", OBJ_VERTICES OBJ_FACES);
    static const struct {
        const char *arguments;
        box bounds;
        double volume;
    } cases[] = {
        {"a.obj --unit mm --scale 100", {{0, 0, 0}, {0.1, 0.2, 0.3}}, 0.001},
        {"a.obj --unit ft", {{0, 0, 0}, {0.3048, 0.6096, 0.9144}}, 0.3048 * 0.3048 * 0.3048},
        {"a.obj --up x", {{-2, 0, 0}, {0, 1, 3}}, 1},
        {"a.obj --up z", {{0, 0, -2}, {1, 3, 0}}, 1},
        {"a.obj --up -x", {{0, -1, 0}, {2, 0, 3}}, 1},
        {"a.obj --up -y", {{0, -2, -3}, {1, 0, 0}}, 1},
        {"a.obj --up -z", {{0, -3, 0}, {1, 0, 2}}, 1},
        {"a.obj --origin centre", {{-0.5, -1, -1.5}, {0.5, 1, 1.5}}, 1},
        {"a.obj --origin base --up z", {{-0.5, 0, -1}, {0.5, 3, 1}}, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_mesh(import_body(*state, cases[i].arguments), 4, cases[i].bounds, cases[i].volume);
}

static void an_fbx_file_brings_its_own_unit_and_axes_unless_flags_say_otherwise(void **state)
{
    write_fbx(*state, 2.54, true);
    assert_mesh(import_body(*state, "a.fbx"), 4, (box){{0, 0, -0.0508}, {0.0254, 0.0762, 0}}, pow(0.0254, 3));
    assert_usual(import_body(*state, "a.fbx --unit m --up y"));
}

static void instances_stand_where_their_nodes_put_them_and_a_mirrored_one_faces_outwards(void **state)
{
    write_gltf(*state, "'nodes': [{'children': [1, 2], 'translation': [0, 10, 0], 'scale': [2, 2, 2]},"
                       " {'mesh': 0, 'translation': [5, 0, 0], 'rotation': [1, 0, 0, 0]},"
                       " {'mesh': 0, 'scale': [-3, 1, 1]}]");
    assert_mesh(import_body(*state, "a.gltf"), 8, (box){{-6, 6, -6}, {12, 14, 6}}, 8 + 24);
}

static void a_skinned_mesh_follows_its_bones_and_not_its_node(void **state)
{
    write_gltf(*state, "'nodes': [{'children': [1, 2, 3]}, {'mesh': 1, 'skin': 0, 'translation': [50, 0, 0]},"
                       " {'name': 'hip'}, {'name': 'head', 'translation': [0, 2, 0]}],"
                       "'skins': [{'joints': [2, 3], 'inverseBindMatrices': 4}]");
    assert_mesh(import_body(*state, "a.gltf"), 4, (box){{0, 0, 0}, {1, 4, 3}}, 2);
}

static void repeats_flat_triangles_lines_and_near_vertices_are_cleaned_away(void **state)
{
    write_text("dirty.obj",
               OBJ_VERTICES "v 2 0 0\nv 0 0 3.000001\nv 9e9 0 0\n"
                            "f 1 3 2\nf 3 2 1\nf 1 2 5\nf 1 1 2\nl 1 7\nf 1 2 4\nf 1 4 3\nf 2 3 6\n");
    assert_usual(import_body(*state, "dirty.obj"));
    json_t *unwelded = shape_of(import_body(*state, "dirty.obj --weld 0"), 0);
    assert_int_equal(json_array_size(json_object_get(unwelded, "vertices")), 5);
}

static void an_obj_file_may_have_a_byte_order_mark_or_no_zero_before_a_point(void **state)
{
    write_text("terse.OBJ",
               "mtllib absent.mtl\r\nv .0 -.0 0\r\nv\t.5 0 0\r\nv 0 .1e1 0.\r\nv 0 0 1.5\r\n" OBJ_FACES);
    assert_usual(import_body(*state, "terse.OBJ --scale 2"));
    write_text("marked.obj", "\xEF\xBB\xBF" OBJ_VERTICES "v 5 5 5\n" OBJ_FACES);
    assert_usual(import_body(*state, "marked.obj"));
}

static void bad_models_and_flags_are_refused_with_the_cause(void **state)
{
    tetrahedron broken = usual;
    broken.vertices[3][1] = NAN;
    write_binary_stl("nan.stl", &broken);
    write_text("a.obj", OBJ_VERTICES OBJ_FACES);
    write_text("wires.obj", OBJ_VERTICES "l 1 2\n");
    write_text("flat.obj", OBJ_VERTICES "v 2 0 0\nf 1 2 5\n");
    write_text("index.obj", OBJ_VERTICES "f 1 2 9\n");
    write_text("notes.txt", "this is no model at all");
    write_gltf(*state, "'nodes': [{'mesh': 0}]");
    write_text("a.bin", "cut short");
    static const char *const cases[][2] = {
        {"nan.stl", "is NaN or infinite"},
        {"wires.obj", "wires.obj: has no triangles"},
        {"flat.obj", "no triangle with any area"},
        {"index.obj", "index.obj: is damaged"},
        {"a.gltf", "a.gltf: is damaged"},
        {"notes.txt", "is not glTF, OBJ, STL or FBX"},
        {"a.obj --weld 50", "lower --weld"},
        {"a.obj --scale 400000", "more than 1000 km"},
        {"a.obj --scale 0.00001", "less than 0.1 mm"},
        {"a.obj --scale 0", "--scale: must be above 0"},
        {"a.obj --as hull --scale 100",
         "is 300 m across, and a dynamic body must be from 0.01 to 100 m; check --unit"},
        {"a.obj --as hull --unit mm", "is 0.003 m across"},
        {"a.obj --as hull --mass 0.00001", "the engine refuses: commands[0].mass"},
        {"a.obj --as mesh --type dynamic", "cannot be dynamic"},
        {"a.obj --max-hulls 3", "needs --as decomposition"},
        {"a.obj --spacing 2", "is for height maps"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(*state, cases[i][0], cases[i][1]);
}

/* Assimp 5.2 runs out of stack on it. */
static void a_file_that_crashes_the_reader_is_only_bad_input(void **state)
{
    FILE *file = fopen("deep.gltf", "w");
    fputs(requote(*state, "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': ["),
          file);
    for (int i = 1; i <= 30000; i++)
        fprintf(file, "{\"children\": [%d]},", i);
    fputs("{}]}", file);
    assert_int_equal(fclose(file), 0);
    assert_refused(*state, "deep.gltf", "deep.gltf: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(every_format_gives_the_same_welded_mesh),
        TEST_WITH_ARENA(units_scale_up_axis_and_origin_place_the_model),
        TEST_WITH_ARENA(an_fbx_file_brings_its_own_unit_and_axes_unless_flags_say_otherwise),
        TEST_WITH_ARENA(instances_stand_where_their_nodes_put_them_and_a_mirrored_one_faces_outwards),
        TEST_WITH_ARENA(a_skinned_mesh_follows_its_bones_and_not_its_node),
        TEST_WITH_ARENA(repeats_flat_triangles_lines_and_near_vertices_are_cleaned_away),
        TEST_WITH_ARENA(an_obj_file_may_have_a_byte_order_mark_or_no_zero_before_a_point),
        TEST_WITH_ARENA(bad_models_and_flags_are_refused_with_the_cause),
        TEST_WITH_ARENA(a_file_that_crashes_the_reader_is_only_bad_input),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
