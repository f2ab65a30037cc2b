/* Meshes to time, made from a fixed seed. Each lies within 500 m of the origin along x and z. */
#pragma once

#include "geometry/geometry.h"

typedef struct model {
    tac_vec3 *points;
    uint32_t *triangles;
    uint32_t point_count, triangle_count;
} model;

enum { MODEL_COUNT = 6 };

const char *model_name(int kind);

/* With about so many triangles. */
model make_model(int kind, uint32_t triangles);
void free_model(model *made);

double terrain_height(double x, double z);

/* From -1 to 1. */
double roll(uint64_t *dice);
void *allocate_or_exit(size_t size);
tac_vec3 vector_of(double x, double y, double z);
