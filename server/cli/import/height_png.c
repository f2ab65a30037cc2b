/* The samples of a PNG as they are stored: no gamma is applied, and alpha is ignored. */
#include <string.h>

#include <png.h>

#include <tactus/internal/errors.h>

#include "import/height_map.h"
#include "import/memory.h"

enum { SIGNATURE_SIZE = 8 };

typedef struct reader {
    const uint8_t *bytes;
    size_t left;
    uint8_t *pixels;
    cli_height_map map;
    tac_error *error;
} reader;

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    reader *read = png_get_io_ptr(png);
    if (size > read->left)
        png_error(png, "it ends too soon");
    memcpy(bytes, read->bytes, size);
    read->bytes += size;
    read->left -= size;
}

static void on_error(png_structp png, png_const_charp cause)
{
    const reader *read = png_get_error_ptr(png);
    tac_fail(read->error, TAC_ERROR_DAMAGED, NULL, "is a damaged PNG: %s; export it again", cause);
    png_longjmp(png, 1);
}

/* They are about colour profiles and the like, which have no bearing on heights. */
static void on_warning(png_structp png, png_const_charp cause)
{
    (void)png;
    (void)cause;
}

static tac_status take_samples(reader *read, size_t channels, size_t width)
{
    cli_height_map *map = &read->map;
    map->white = width == 2 ? UINT16_MAX : UINT8_MAX;
    map->samples = cli_allocate((size_t)map->columns * map->rows, sizeof *map->samples);
    const uint8_t *pixel = read->pixels;
    for (uint32_t i = 0; i < map->columns * map->rows; i++, pixel += channels * width) {
        if (channels >= 3 && memcmp(pixel, pixel + width, 2 * width) != 0)
            return tac_fail(read->error, TAC_ERROR_INVALID, NULL,
                            "has colour at row %u, column %u; save the height map as 16-bit grey",
                            i / map->columns, i % map->columns);
        map->samples[i] = (uint16_t)(width == 1 ? pixel[0] : pixel[0] << 8 | pixel[1]);
    }
    return TAC_OK;
}

static tac_status read_picture(reader *read, png_structp png, png_infop info)
{
    png_set_read_fn(png, read, on_read);
    png_read_info(png, info);
    read->map.columns = png_get_image_width(png, info);
    read->map.rows = png_get_image_height(png, info);
    tac_status status = cli_check_sides(read->map.columns, read->map.rows, read->error);
    if (status != TAC_OK)
        return status;
    png_set_expand(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_size = png_get_rowbytes(png, info);
    read->pixels = cli_allocate(read->map.rows, row_size);
    for (int pass = 0; pass < passes; pass++)
        for (uint32_t row = 0; row < read->map.rows; row++)
            png_read_row(png, read->pixels + row * row_size, NULL);
    png_read_end(png, NULL);
    return take_samples(read, png_get_channels(png, info), png_get_bit_depth(png, info) == 16 ? 2 : 1);
}

static tac_status read_or_jump_back(reader *read, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return TAC_ERROR_DAMAGED;
    return read_picture(read, png, info);
}

tac_status cli_read_png(const uint8_t *bytes, size_t size, cli_height_map *map, tac_error *error)
{
    if (size < SIGNATURE_SIZE || png_sig_cmp(bytes, 0, SIGNATURE_SIZE) != 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "is not a PNG, despite its name; export it again");
    reader read = {.bytes = bytes, .left = size, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &read, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    tac_status status = info ? read_or_jump_back(&read, png, info) : tac_out_of_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    free(read.pixels);
    if (status == TAC_OK)
        *map = read.map;
    else
        free(read.map.samples);
    return status;
}
