/* Bowyer and Watson's method: each new site takes the place of the tetrahedra whose spheres hold it. Each
 * face of the hull has a ghost on it, whose fourth corner is infinitely far away. */
#include "import/soft/delaunay.h"

#include <string.h>

#include "import/memory.h"

#define FAR UINT32_MAX

typedef struct cell {
    cli_tetrahedron shape;
    bool is_gone;
} cell;

typedef struct open_face {
    uint32_t corners[3]; /* rising */
    uint32_t owner;
    int side;
} open_face;

typedef struct builder {
    const cli_site *sites;
    TAC_LIST(cell) cells;
    TAC_LIST(uint32_t) vacant, cavity;
    TAC_LIST(open_face) open;
    uint32_t latest, dice;
} builder;

static cli_tetrahedron *shape_at(const builder *mesh, uint32_t index)
{
    return &mesh->cells.items[index].shape;
}

/* 4 if it is not there. */
static int place_of(const uint32_t four[4], uint32_t wanted)
{
    int place = 0;
    while (place < 4 && four[place] != wanted)
        place++;
    return place;
}

/* With the site in place of one corner: above 0 if it is on that corner's side of the others. */
static int side_of(const builder *mesh, const cli_tetrahedron *shape, int corner, uint32_t site)
{
    cli_site at[4];
    for (int k = 0; k < 4; k++)
        at[k] = mesh->sites[k == corner ? site : shape->corners[k]];
    return cli_orientation(at[0], at[1], at[2], at[3]);
}

/* A ghost's sphere is the space beyond its face, and the face's own circle. */
static bool sphere_holds(const builder *mesh, uint32_t index, uint32_t site)
{
    const cli_tetrahedron *shape = shape_at(mesh, index);
    int far = place_of(shape->corners, FAR);
    if (far < 4) {
        int side = side_of(mesh, shape, far, site);
        if (side != 0)
            return side > 0;
        shape = shape_at(mesh, shape->neighbours[far]);
    }
    cli_site at[4];
    for (int k = 0; k < 4; k++)
        at[k] = mesh->sites[shape->corners[k]];
    return cli_in_sphere(at, mesh->sites[site]) > 0;
}

/* Walks to the tetrahedron that holds the site, or to a ghost that sees it. Faces are tried in a random
 * order, since a fixed one can go round in circles among sites on one sphere. */
static uint32_t locate(builder *mesh, uint32_t site)
{
    uint32_t index = mesh->latest;
    for (int tried = 0; tried < 4 && place_of(shape_at(mesh, index)->corners, FAR) == 4;) {
        const cli_tetrahedron *shape = shape_at(mesh, index);
        mesh->dice = mesh->dice * 1664525 + 1013904223;
        for (tried = 0; tried < 4; tried++) {
            int corner = (int)((mesh->dice >> 30) + (uint32_t)tried) % 4;
            if (side_of(mesh, shape, corner, site) < 0) {
                index = shape->neighbours[corner];
                break;
            }
        }
    }
    return index;
}

static open_face face_of(const builder *mesh, uint32_t owner, int side)
{
    open_face face = {.owner = owner, .side = side};
    for (int k = 0; k < 3; k++) {
        uint32_t corner = shape_at(mesh, owner)->corners[(side + 1 + k) % 4];
        int at = k;
        for (; at > 0 && face.corners[at - 1] > corner; at--)
            face.corners[at] = face.corners[at - 1];
        face.corners[at] = corner;
    }
    return face;
}

/* Joins a face to its twin if that is waiting, and otherwise leaves it to wait. */
static void offer_face(builder *mesh, open_face face)
{
    for (size_t i = 0; i < mesh->open.count; i++) {
        open_face *twin = &mesh->open.items[i];
        if (memcmp(twin->corners, face.corners, sizeof face.corners) == 0) {
            shape_at(mesh, face.owner)->neighbours[face.side] = twin->owner;
            shape_at(mesh, twin->owner)->neighbours[twin->side] = face.owner;
            *twin = mesh->open.items[--mesh->open.count];
            return;
        }
    }
    APPEND(mesh->open, face);
}

/* `joined` is the side whose neighbour is set already, if any. */
static uint32_t add_cell(builder *mesh, cli_tetrahedron shape, int joined)
{
    if (mesh->vacant.count == 0) {
        APPEND(mesh->vacant, (uint32_t)mesh->cells.count);
        APPEND(mesh->cells, (cell){0});
    }
    uint32_t index = mesh->vacant.items[--mesh->vacant.count];
    mesh->cells.items[index] = (cell){shape, false};
    for (int side = 0; side < 4; side++)
        if (side != joined)
            offer_face(mesh, face_of(mesh, index, side));
    if (place_of(shape.corners, FAR) == 4)
        mesh->latest = index;
    return index;
}

static void dig_cavity(builder *mesh, uint32_t start, uint32_t site)
{
    mesh->cavity.count = 0;
    mesh->cells.items[start].is_gone = true;
    APPEND(mesh->cavity, start);
    for (size_t i = 0; i < mesh->cavity.count; i++)
        for (int side = 0; side < 4; side++) {
            uint32_t next = shape_at(mesh, mesh->cavity.items[i])->neighbours[side];
            if (!mesh->cells.items[next].is_gone && sphere_holds(mesh, next, site)) {
                mesh->cells.items[next].is_gone = true;
                APPEND(mesh->cavity, next);
            }
        }
}

/* A site on a sphere is not in it. So one in the plane of a face is in both of that face's spheres or in
 * neither, and no wall of the cavity makes a flat tetrahedron with it. */
static void insert(builder *mesh, uint32_t site)
{
    uint32_t start = locate(mesh, site);
    if (!sphere_holds(mesh, start, site))
        return;
    dig_cavity(mesh, start, site);
    for (size_t i = 0; i < mesh->cavity.count; i++)
        for (int side = 0; side < 4; side++) {
            cli_tetrahedron shape = *shape_at(mesh, mesh->cavity.items[i]);
            uint32_t outside = shape.neighbours[side];
            if (mesh->cells.items[outside].is_gone)
                continue;
            shape.corners[side] = site;
            uint32_t made = add_cell(mesh, shape, side);
            uint32_t *links = shape_at(mesh, outside)->neighbours;
            links[place_of(links, mesh->cavity.items[i]) % 4] = made;
        }
    for (size_t i = 0; i < mesh->cavity.count; i++)
        APPEND(mesh->vacant, mesh->cavity.items[i]);
}

static bool widens(const cli_site *sites, const uint32_t corners[4], int found, cli_site site)
{
    cli_site a = sites[corners[0]], b = sites[corners[1]];
    if (found == 1)
        return memcmp(&a, &site, sizeof site) != 0;
    if (found == 2)
        return cli_turn(a, b, site, 0) != 0 || cli_turn(a, b, site, 1) != 0 || cli_turn(a, b, site, 2) != 0;
    return cli_orientation(a, b, sites[corners[2]], site) != 0;
}

static cli_tetrahedron mirrored(cli_tetrahedron shape)
{
    const uint32_t *c = shape.corners;
    return (cli_tetrahedron){.corners = {c[1], c[0], c[2], c[3]}};
}

static bool begin(builder *mesh, uint32_t count)
{
    cli_tetrahedron first = {0};
    int found = 1;
    for (uint32_t i = 1; i < count && found < 4; i++)
        if (widens(mesh->sites, first.corners, found, mesh->sites[i]))
            first.corners[found++] = i;
    if (found < 4)
        return false;
    if (side_of(mesh, &first, 0, first.corners[0]) < 0)
        first = mirrored(first);
    add_cell(mesh, first, -1);
    for (int side = 0; side < 4; side++) {
        cli_tetrahedron ghost = first;
        ghost.corners[side] = FAR;
        add_cell(mesh, mirrored(ghost), -1);
    }
    return true;
}

static cli_tetrahedra list_real(const builder *mesh)
{
    cli_tetrahedra real = {0};
    uint32_t *numbers = cli_allocate(mesh->cells.count, sizeof *numbers);
    for (size_t i = 0; i < mesh->cells.count; i++) {
        const cell *each = &mesh->cells.items[i];
        bool is_real = !each->is_gone && place_of(each->shape.corners, FAR) == 4;
        numbers[i] = is_real ? (uint32_t)real.count : CLI_NO_TETRAHEDRON;
        if (is_real)
            APPEND(real, each->shape);
    }
    for (size_t i = 0; i < real.count; i++)
        for (int side = 0; side < 4; side++)
            real.items[i].neighbours[side] = numbers[real.items[i].neighbours[side]];
    free(numbers);
    return real;
}

/* Sites go in from coarse to fine, which keeps cavities small, and within a round in their order, which
 * keeps walks short. */
cli_tetrahedra cli_delaunay(const cli_site *sites, uint32_t count)
{
    enum { COARSEST = 512, THINNING = 8 };
    builder mesh = {.sites = sites};
    for (uint32_t stride = begin(&mesh, count) ? COARSEST : 0; stride > 0; stride /= THINNING)
        for (uint32_t i = 0; i < count; i += stride)
            if (stride == COARSEST || i % (stride * THINNING) != 0)
                insert(&mesh, i);
    cli_tetrahedra real = list_real(&mesh);
    free(mesh.cells.items);
    free(mesh.vacant.items);
    free(mesh.cavity.items);
    free(mesh.open.items);
    return real;
}
