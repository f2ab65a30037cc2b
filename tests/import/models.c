#include "models.h"

#include "import/memory.h"

enum { SECTORS = 32, TUBE_SIDES = 16 };

static void add_quad(cli_mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    APPEND(mesh->triangles, ((cli_triangle){{a, b, c}}));
    APPEND(mesh->triangles, ((cli_triangle){{a, c, d}}));
}

void add_box(cli_mesh *mesh, point low, point high)
{
    static const uint32_t sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1},
                                         {4, 5, 7, 6}, {2, 6, 7, 3}, {0, 1, 5, 4}};
    uint32_t first = (uint32_t)mesh->vertices.count;
    for (int i = 0; i < 8; i++)
        APPEND(mesh->vertices,
               ((point){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z}));
    for (int i = 0; i < 6; i++)
        add_quad(mesh, first + sides[i][0], first + sides[i][1], first + sides[i][2], first + sides[i][3]);
}

cli_mesh make_l_shape(void)
{
    cli_mesh mesh = {0};
    add_box(&mesh, (point){0, 0, 0}, (point){2, 1, 1});
    add_box(&mesh, (point){0, 0, 0}, (point){1, 2, 1});
    return mesh;
}

cli_mesh make_table(void)
{
    cli_mesh mesh = {0};
    add_box(&mesh, (point){-1, 0.9, -0.5}, (point){1, 1, 0.5});
    for (int i = 0; i < 4; i++) {
        point foot = {i & 1 ? 0.9 : -1, 0, i & 2 ? 0.4 : -0.5};
        add_box(&mesh, foot, plus(foot, (point){0.1, 0.9, 0.1}));
    }
    return mesh;
}

/* Turns a closed outline, counter-clockwise in x and y, about the y axis. */
static cli_mesh turn(const point *outline, uint32_t count)
{
    cli_mesh mesh = {0};
    for (uint32_t sector = 0; sector < SECTORS; sector++) {
        double angle = 2 * PI * sector / SECTORS;
        uint32_t here = sector * count, next = (sector + 1) % SECTORS * count;
        for (uint32_t i = 0; i < count; i++) {
            APPEND(mesh.vertices,
                   ((point){outline[i].x * cos(angle), outline[i].y, outline[i].x * sin(angle)}));
            add_quad(&mesh, here + i, here + (i + 1) % count, next + (i + 1) % count, next + i);
        }
    }
    cli_mesh_clean(&mesh, 0);
    return mesh;
}

cli_mesh make_torus(void)
{
    point outline[TUBE_SIDES];
    for (int i = 0; i < TUBE_SIDES; i++)
        outline[i] = (point){1 + 0.25 * cos(2 * PI * i / TUBE_SIDES), 0.25 * sin(2 * PI * i / TUBE_SIDES), 0};
    return turn(outline, TUBE_SIDES);
}

cli_mesh make_cup(void)
{
    static const point outline[] = {{0, 0, 0},   {0.5, 0, 0},   {0.5, 1, 0},
                                    {0.4, 1, 0}, {0.4, 0.1, 0}, {0, 0.1, 0}};
    return turn(outline, 6);
}
