#pragma once

#include "math/rotation.h"

/* Diagonalises a symmetric matrix whose entries are within ±1. Returns the rotation whose axes are its
 * eigenvectors, and gives their eigenvalues in the same order. */
tac_quat tac_principal_axes(const tac_axes *matrix, tac_vec3 *values);
