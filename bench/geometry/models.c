#include "models.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TERRAIN, SOUP, TOWN, TURNED_TOWN, GIRDERS, STRAWS };

const char *model_name(int kind)
{
    static const char *const names[MODEL_COUNT] = {"terrain",     "soup",    "town",
                                                   "turned_town", "girders", "straws"};
    return names[kind];
}

double roll(uint64_t *dice)
{
    *dice = *dice * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*dice >> 11) * 0x1p-52 - 1;
}

void *allocate_or_exit(size_t size)
{
    void *memory = malloc(size);
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

tac_vec3 vector_of(double x, double y, double z)
{
    return (tac_vec3){(tac_fixed)(x * 0x1p32), (tac_fixed)(y * 0x1p32), (tac_fixed)(z * 0x1p32)};
}

double terrain_height(double x, double z)
{
    return 20 * sin(x / 61) * cos(z / 47) + 3 * sin(x / 7 + z / 11) + 0.3 * cos(x - 0.7 * z);
}

static void add_quad(model *made, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t corners[] = {a, b, c, a, c, d};
    for (uint32_t i = 0; i < 6; i++)
        made->triangles[3 * made->triangle_count + i] = corners[i];
    made->triangle_count += 2;
}

static void add_terrain(model *made, uint32_t triangles)
{
    uint32_t side = (uint32_t)ceil(sqrt(triangles / 2.0));
    for (uint32_t row = 0; row <= side; row++)
        for (uint32_t column = 0; column <= side; column++) {
            double x = 1000.0 * column / side - 500, z = 1000.0 * row / side - 500;
            uint32_t at = made->point_count++;
            made->points[at] = vector_of(x, terrain_height(x, z), z);
            if (row < side && column < side)
                add_quad(made, at + 1, at, at + side + 1, at + side + 2);
        }
}

/* Gives each triangle its own vertices, as STL does, and shuffles the triangles. */
static void make_soup(model *made, uint64_t *dice)
{
    tac_vec3 *points = allocate_or_exit(3 * sizeof *points * made->triangle_count + 1);
    for (uint32_t i = 0; i < made->triangle_count; i++) {
        uint32_t place = (uint32_t)((roll(dice) + 1) / 2 * (i + 1));
        for (uint32_t corner = 0; corner < 3; corner++) {
            if (place < i)
                points[3 * i + corner] = points[3 * place + corner];
            points[3 * place + corner] = made->points[made->triangles[3 * i + corner]];
            made->triangles[3 * i + corner] = 3 * i + corner;
        }
    }
    free(made->points);
    made->points = points;
    made->point_count = 3 * made->triangle_count;
}

static void add_box(model *made, tac_vec3 middle, tac_vec3 half, tac_quat rotation)
{
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    uint32_t first = made->point_count;
    for (int i = 0; i < 8; i++) {
        tac_vec3 corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
        made->points[made->point_count++] = add(middle, rotate(rotation, corner));
    }
    for (int i = 0; i < 6; i++)
        add_quad(made, first + faces[i][0], first + faces[i][1], first + faces[i][2], first + faces[i][3]);
}

/* Walls of 2 to 10 m along two square directions, on ten storeys. */
static void add_wall(model *made, tac_quat rotation, uint64_t *dice)
{
    double x = 350 * roll(dice), y = 4 * floor(5 * roll(dice)), z = 350 * roll(dice);
    double half = 3 + 2 * roll(dice);
    add_box(made, rotate(rotation, vector_of(x, y, z)),
            roll(dice) > 0 ? vector_of(half, 1.5, 0.1) : vector_of(0.1, 1.5, half), rotation);
}

/* Beams of 40 m by 20 cm. */
static void add_beam(model *made, tac_vec3 turn, uint64_t *dice)
{
    double x = 480 * roll(dice), y = 20 * roll(dice), z = 480 * roll(dice);
    add_box(made, vector_of(x, y, z), vector_of(20, 0.1, 0.1), tac_rotation_by(turn));
}

static tac_vec3 roll_turn(uint64_t *dice)
{
    double x = 3 * roll(dice), y = 3 * roll(dice), z = 3 * roll(dice);
    return vector_of(x, y, z);
}

model make_model(int kind, uint32_t triangles)
{
    size_t room = 2 * (size_t)triangles + 64;
    model made = {allocate_or_exit(room * sizeof(tac_vec3)), allocate_or_exit(3 * room * sizeof(uint32_t)), 0,
                  0};
    uint64_t dice = 1;
    if (kind == TERRAIN || kind == SOUP)
        add_terrain(&made, triangles);
    if (kind == SOUP)
        make_soup(&made, &dice);
    while (made.triangle_count < triangles) {
        if (kind == TOWN || kind == TURNED_TOWN)
            add_wall(&made, tac_rotation_by(vector_of(0, kind == TOWN ? 0 : 0.785, 0)), &dice);
        else
            add_beam(&made, kind == GIRDERS ? vector_of(0, 0.785, 0.6) : roll_turn(&dice), &dice);
    }
    return made;
}

void free_model(model *made)
{
    free(made->points);
    free(made->triangles);
}
