/* Any bytes as a height map of each format; and as the header and pixels of a PNG with right checksums. */
#include "fuzz/fuzz.h"

#include <png.h>
#include <tactus/internal/buffer.h>

#include "import/height_map.h"

enum { SIDE = 8, HEADER = 5, ROW_SIZE = SIDE * 8 };

static void check(tac_status status, cli_height_map *map, const tac_error *error)
{
    if (status != TAC_OK) {
        require_clear_error(status, error);
        return;
    }
    REQUIRE(cli_check_sides(map->columns, map->rows, NULL) == TAC_OK);
    for (uint32_t i = 0; i < map->columns * map->rows; i++)
        REQUIRE(map->samples[i] <= map->white);
    free(map->samples);
}

static void on_write(png_structp png, png_bytep bytes, size_t size)
{
    tac_buffer_append(png_get_io_ptr(png), bytes, size);
}

static void on_flush(png_structp png)
{
    (void)png;
}

static tac_buffer make_png(const uint8_t *bytes, size_t size)
{
    static const int colours[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                  PNG_COLOR_TYPE_RGBA};
    uint8_t pixels[SIDE * ROW_SIZE] = {0};
    memcpy(pixels, bytes + HEADER, size - HEADER < sizeof pixels ? size - HEADER : sizeof pixels);
    png_bytep rows[SIDE];
    for (size_t i = 0; i < SIDE; i++)
        rows[i] = pixels + i * ROW_SIZE;
    tac_buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, on_write, on_flush);
    int depth = bytes[2] % 4 == 0 ? 1 << bytes[3] % 5 : 8 << bytes[3] % 2;
    png_set_IHDR(png, info, 1U + bytes[0] % SIDE, 1U + bytes[1] % SIDE, depth, colours[bytes[2] % 4],
                 bytes[4] % 2, 0, 0);
    png_write_info(png, info);
    png_write_image(png, rows);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    cli_height_map map;
    tac_error error;
    check(cli_read_png(bytes, size, &map, &error), &map, &error);
    check(cli_read_pgm(bytes, size, &map, &error), &map, &error);
    check(cli_read_raw(bytes, size, (cli_raw_layout){0}, &map, &error), &map, &error);
    if (size < HEADER)
        return 0;
    check(cli_read_raw(bytes, size, (cli_raw_layout){bytes[0], bytes[1], true}, &map, &error), &map, &error);
    tac_buffer file = make_png(bytes, size);
    check(cli_read_png(file.bytes, file.size - (bytes[4] >> 2) % file.size, &map, &error), &map, &error);
    tac_buffer_free(&file);
    return 0;
}
