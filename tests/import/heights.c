/* Height maps, and the output file, through the real `tactus`. */
#include "scenes.h"

#include <glob.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <png.h>

/* Three columns and two rows: 0, 258, 65535; 1, 513, 32768. */
#define HIGH_FIRST "\x00\x00\x01\x02\xff\xff\x00\x01\x02\x01\x80\x00"
#define LOW_FIRST "\x00\x00\x02\x01\xff\xff\x01\x00\x01\x02\x00\x80"

static void write_png(const char *path, uint32_t columns, int depth, int colour, int interlace,
                      const char *bytes)
{
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, columns, 2, depth, colour, interlace, 0, 0);
    png_set_gAMA(png, info, 1 / 2.2);
    png_write_info(png, info);
    png_bytep rows[2] = {(png_bytep)bytes, (png_bytep)bytes + png_get_rowbytes(png, info)};
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

static void every_format_gives_the_same_heights_with_all_sixteen_bits(void **state)
{
    write_png("a.png", 3, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, HIGH_FIRST);
    write_png("laced.PNG", 3, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7, HIGH_FIRST);
    write_file("a.pgm", BYTES("P5 # note\n3 2\n65535\n" HIGH_FIRST));
    write_file("a.r16", BYTES(LOW_FIRST));
    write_file("a.raw", BYTES(HIGH_FIRST));
    const char *files[] = {"a.png", "laced.PNG", "a.pgm", "a.r16 --size 3x2",
                           "a.raw --size 3x2 --big-endian"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char line[128];
        snprintf(line, sizeof line, "%s --spacing 2,0.1 --height-range -1,64.535", files[i]);
        json_t *body = import_body(*state, line);
        assert_string_equal(text_of(body, "type"), "static");
        assert_json(*state, shape_of(body, 0),
                    "{'type': 'height_field', 'spacing': [2, 0.1],"
                    " 'heights': [[-1, -0.742, 64.535], [-0.999, -0.487, 31.768]]}");
    }
}

static void eight_bits_of_grey_span_the_range_too_even_when_stored_as_colour(void **state)
{
    write_png("grey.png", 2, 8, PNG_COLOR_TYPE_RGB, 0, "\0\0\0\x33\x33\x33\xff\xff\xff\x66\x66\x66");
    json_t *shape = shape_of(import_body(*state, "grey.png"), 0);
    assert_json(*state, json_object_get(shape, "heights"), "[[0, 20], [100, 40]]");
    assert_mentions(expect_exit(*state, 0, "import grey.png").err, "only 8 bits");
}

static void the_cells_around_a_marked_sample_are_holes_and_its_height_does_not_count(void **state)
{
    write_file("cave.pgm", BYTES("P5 4 3 9 \1\1\1\1\1\1\0\1\1\1\1\1"));
    json_t *shape = shape_of(import_body(*state, "cave.pgm --hole 0 --height-range 0,9 --origin base"), 0);
    assert_json(*state, json_object_get(shape, "holes"), "[[0, 1], [0, 2], [1, 1], [1, 2]]");
    assert_json(*state, json_object_get(shape, "position"), "[-1.5, -1, -1]");
}

static void a_raw_square_needs_no_size_and_4097_samples_fit_a_side(void **state)
{
    const char *zeros = tac_arena_take(*state, 4098, 4);
    write_file("square.r16", zeros, 18);
    assert_int_equal(
        json_array_size(json_object_get(shape_of(import_body(*state, "square.r16"), 0), "heights")), 3);
    write_file("long.r16", zeros, 4097 * 4);
    import_body(*state, "long.r16 --size 4097x2");
    write_file("long.r16", zeros, 4098 * 4);
    assert_refused(*state, "long.r16 --size 4098x2", "at most 4097 a side");
    write_png("long.png", 4098, 16, PNG_COLOR_TYPE_GRAY, 0, zeros);
    assert_refused(*state, "long.png", "at most 4097 a side");
}

static void bad_maps_and_flags_are_refused_with_the_cause(void **state)
{
    write_png("a.png", 3, 16, PNG_COLOR_TYPE_GRAY, 0, HIGH_FIRST);
    size_t size = 0;
    const char *whole = read_file(*state, "a.png", &size);
    write_file("cut.png", whole, size - 20);
    write_png("colour.png", 2, 8, PNG_COLOR_TYPE_RGB, 0, HIGH_FIRST);
    write_text("text.png", "not a picture");
    write_text("empty.png", "");
    write_text("cut.pgm", "P5 2 2 255 abc");
    write_text("high.pgm", "P5 2 2 98 abcd");
    write_text("level.pgm", "P5 2 2 255 aaaa");
    write_text("thin.pgm", "P5 1 2 255 aa");
    write_text("bare.pgm", "P5 2 2");
    write_file("a.r16", BYTES(LOW_FIRST));
    static const char *const cases[][2] = {
        {"none.png", "none.png: cannot open"},
        {"empty.png", "empty.png: is empty"},
        {".", "is not a file"},
        {"cut.png", "damaged PNG: it ends too soon"},
        {"colour.png", "has colour at row 0, column 0"},
        {"text.png", "is not a PNG"},
        {"cut.pgm", "take 4 bytes, and 3 are there"},
        {"high.pgm", "row 1, column 0 is 99"},
        {"thin.pgm", "at least 2 a side"},
        {"bare.pgm", "its header needs"},
        {"level.pgm --hole 97", "leaves no ground"},
        {"a.r16", "give --size"},
        {"a.r16 --size 3x3", "take 18; check --size"},
        {"a.r16 --size 3x", "expected a size such as"},
        {"a.png --spacing 0", "--spacing: expected metres"},
        {"a.png --spacing 900000", "lower --spacing"},
        {"a.png --height-range 5", "expected two heights"},
        {"a.png --height-range nan,1", "expected two heights"},
        {"a.png --hole 65536", "from 0 to 65535"},
        {"a.png --type dynamic", "cannot be dynamic"},
        {"a.png --as hull", "can only be a height_field"},
        {"a.png --up z", "--up: is for models"},
        {"a.png --size 3x2", "is for .r16 and .raw"},
        {"a.png --name \xff", "--name: is not UTF-8"},
        {"a.png --output a.png", "is the input"},
        {"a.png --output .", "is a folder"},
        {"a.png --output nowhere/a.json", "nowhere/a.json: cannot write"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(*state, cases[i][0], cases[i][1]);
#ifdef WITHOUT_MODELS
    write_obj("table.obj", make_table());
    assert_refused(*state, "table.obj", "install Assimp");
#endif
}

static void a_name_from_a_file_stays_text(void **state)
{
    write_text("\"},\\\033%s\u00e9\xff.v2.pgm", "P5 2 2 255 abcd");
    json_t *body = import_body(*state, "\"},\\\033%s\u00e9\xff.v2.pgm");
    assert_string_equal(text_of(body, "name"), "\"},\\\033%s\u00e9_.v2");
    assert_mentions(expect_exit(*state, 0, "import \"},\\\033%s\u00e9\xff.v2.pgm").err,
                    "\\x1b%s\u00e9\\xff.v2");
}

static void a_write_that_fails_midway_leaves_the_old_file_and_no_other(void **state)
{
    write_file("flat.r16", tac_arena_take(*state, 100 * 100, 2), 100 * 100 * 2);
    write_text("kept.json", "earlier work");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max});
    outcome result = run_tactus(*state, "import flat.r16 --output kept.json");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(result.status, 2);
    assert_mentions(result.err, "kept.json: cannot write");
    assert_string_equal(read_file(*state, "kept.json", NULL), "earlier work");
    glob_t found;
    assert_int_equal(glob(".tactus*", 0, NULL, &found), GLOB_NOMATCH);
}

static void a_replaced_file_keeps_its_mode_and_links_and_gets_what_standard_output_would(void **state)
{
    write_text("a.pgm", "P5 2 2 255 abcd");
    write_text("private.json", "");
    assert_int_equal(chmod("private.json", 0640) | symlink("private.json", "link.json"), 0);
    expect_exit(*state, 0, "import a.pgm --output link.json");
    assert_string_equal(read_file(*state, "private.json", NULL), expect_exit(*state, 0, "import a.pgm").out);
    struct stat facts;
    assert_int_equal(stat("private.json", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
    assert_mentions(expect_exit(*state, 0, "help import").out, "Usage: tactus import FILE");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(every_format_gives_the_same_heights_with_all_sixteen_bits),
        TEST_WITH_ARENA(eight_bits_of_grey_span_the_range_too_even_when_stored_as_colour),
        TEST_WITH_ARENA(the_cells_around_a_marked_sample_are_holes_and_its_height_does_not_count),
        TEST_WITH_ARENA(a_raw_square_needs_no_size_and_4097_samples_fit_a_side),
        TEST_WITH_ARENA(bad_maps_and_flags_are_refused_with_the_cause),
        TEST_WITH_ARENA(a_name_from_a_file_stays_text),
        TEST_WITH_ARENA(a_write_that_fails_midway_leaves_the_old_file_and_no_other),
        TEST_WITH_ARENA(a_replaced_file_keeps_its_mode_and_links_and_gets_what_standard_output_would),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
