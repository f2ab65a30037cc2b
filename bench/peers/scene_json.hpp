// What the programs that drive Bullet share.
#pragma once

#include <string>
#include <vector>

#include <btBulletDynamicsCommon.h>
#include <jansson.h>

// Tactus's defaults. Bullet multiplies the frictions of a pair.
const btScalar gravity = 9.81F, friction = btSqrt(0.6F), density = 1000, tick_length = 1 / 60.0F;

inline btScalar number(const json_t *value)
{
    return static_cast<btScalar>(json_number_value(value));
}

inline btScalar number(const json_t *object, const char *key)
{
    return number(json_object_get(object, key));
}

inline std::string text(const json_t *object, const char *key)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "";
}

inline std::vector<json_t *> items(const json_t *array)
{
    std::vector<json_t *> all;
    for (size_t i = 0; i < json_array_size(array); i++)
        all.push_back(json_array_get(array, i));
    return all;
}

inline btVector3 vector(const json_t *parts)
{
    return {number(json_array_get(parts, 0)), number(json_array_get(parts, 1)),
            number(json_array_get(parts, 2))};
}

inline btVector3 vector(const json_t *object, const char *key)
{
    return vector(json_object_get(object, key));
}
