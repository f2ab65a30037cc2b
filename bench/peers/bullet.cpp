// Usage: bullet SCENE TICKS
// Times Bullet on one of the benchmark scenes, at its defaults: one step of ten iterations. Nothing is freed,
// since the process plays one scene.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include "scene_json.hpp"

namespace
{

// Bullet's field is centred, so `position` moves to its middle.
btCollisionShape *height_field(const json_t *shape, btVector3 &position)
{
    const btScalar highest = 8;
    auto rows = items(json_object_get(shape, "heights"));
    auto *heights = new std::vector<float>;
    for (json_t *row : rows)
        for (json_t *height : items(row))
            heights->push_back(number(height));
    int length = static_cast<int>(rows.size()), width = static_cast<int>(heights->size()) / length;
    btVector3 spacing = vector(shape, "spacing");
    auto *field = new btHeightfieldTerrainShape(width, length, heights->data(), -highest, highest, 1, false);
    field->setLocalScaling({spacing[0], 1, spacing[1]});
    position += btVector3(spacing[0] * btScalar(width - 1), 0, spacing[1] * btScalar(length - 1)) / 2;
    return field;
}

// Bullet works out no volumes, so a hull's is taken to be a third of its box's.
btCollisionShape *convex(const json_t *shape, btScalar &volume)
{
    std::string type = text(shape, "type");
    btScalar radius = number(shape, "radius"), height = 2 * number(shape, "half_height");
    volume = SIMD_PI * radius * radius * (radius * 4 / 3 + height);
    if (type == "sphere")
        return new btSphereShape(radius);
    if (type == "capsule")
        return new btCapsuleShape(radius, height);
    if (type == "box") {
        btVector3 half = vector(shape, "half_extents");
        volume = 8 * half.x() * half.y() * half.z();
        return new btBoxShape(half);
    }
    auto *hull = new btConvexHullShape;
    for (json_t *point : items(json_object_get(shape, "points")))
        hull->addPoint(vector(point));
    btVector3 low, high;
    hull->getAabb(btTransform::getIdentity(), low, high);
    volume = (high - low).x() * (high - low).y() * (high - low).z() / 3;
    return hull;
}

btRigidBody *spawn(const json_t *command)
{
    const json_t *shape = json_array_get(json_object_get(command, "shapes"), 0);
    btVector3 position = vector(command, "position"), inertia(0, 0, 0);
    btScalar volume = 0, mass = 0;
    btCollisionShape *solid =
        text(shape, "type") == "height_field" ? height_field(shape, position) : convex(shape, volume);
    if (text(command, "type") != "static") {
        mass = json_object_get(command, "mass") ? number(command, "mass") : density * volume;
        solid->calculateLocalInertia(mass, inertia);
    }
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, solid, inertia);
    info.m_friction = friction;
    info.m_startWorldTransform.setOrigin(position);
    if (const json_t *parts = json_object_get(command, "rotation")) {
        btVector3 axis = vector(parts);
        info.m_startWorldTransform.setRotation(
            {axis.x(), axis.y(), axis.z(), number(json_array_get(parts, 3))});
    }
    return new btRigidBody(info);
}

struct Player {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    std::vector<btRigidBody *> bodies;
    std::map<std::string, btRigidBody *> named;
    std::vector<json_t *> timed;

    void join(const json_t *command)
    {
        btRigidBody &a = *bodies.at(static_cast<size_t>(number(command, "body_a")) - 1);
        btRigidBody &b = *bodies.at(static_cast<size_t>(number(command, "body_b")) - 1);
        btVector3 anchor = vector(command, "anchor");
        world.addConstraint(new btPoint2PointConstraint(a, b, a.getWorldTransform().invXform(anchor),
                                                        b.getWorldTransform().invXform(anchor)),
                            true);
    }

    explicit Player(const json_t *scene)
    {
        world.setGravity({0, -gravity, 0});
        bool restless = json_is_false(json_object_get(json_object_get(scene, "world"), "sleep"));
        for (json_t *command : items(json_object_get(scene, "commands"))) {
            std::string op = text(command, "op");
            if (op == "spawn") {
                bodies.push_back(named[text(command, "name")] = spawn(command));
                if (restless && !bodies.back()->isStaticObject())
                    bodies.back()->setActivationState(DISABLE_DEACTIVATION);
                world.addRigidBody(bodies.back());
            } else if (op == "add_joint") {
                join(command);
            } else if (op == "apply_force" || op == "set_velocity") {
                timed.push_back(command);
            } else {
                throw std::invalid_argument("Bullet has no counterpart for " + op);
            }
        }
    }

    void prepare(int tick)
    {
        for (const json_t *command : timed) {
            int since = tick - static_cast<int>(number(command, "tick"));
            if (since < 0 || since >= std::max(static_cast<int>(number(command, "ticks")), 1))
                continue;
            btRigidBody *body = named.at(text(command, "body"));
            body->activate();
            if (text(command, "op") == "apply_force") {
                body->applyCentralForce(vector(command, "force"));
            } else {
                body->setLinearVelocity(vector(command, "velocity"));
                body->setAngularVelocity(vector(command, "angular_velocity"));
            }
        }
    }
};

} // namespace

int main(int argc, char **argv)
{
    const json_t *scene = argc == 3 ? json_load_file(argv[1], 0, nullptr) : nullptr;
    int ticks = scene ? std::atoi(argv[2]) : 0;
    if (ticks < 2) {
        std::fputs("Usage: bullet SCENE TICKS, with a scene file and 2 ticks or more\n", stderr);
        return 2;
    }
    Player &player = *new Player(scene);
    std::clock_t total = 0;
    for (int tick = 1; tick <= ticks; tick++) {
        player.prepare(tick);
        std::clock_t began = std::clock();
        player.world.stepSimulation(tick_length, 0);
        total += tick > 1 ? std::clock() - began : 0;
    }
    btScalar lowest = BT_LARGE_FLOAT, highest = -BT_LARGE_FLOAT;
    for (const btRigidBody *body : player.bodies)
        if (!body->isStaticObject()) {
            lowest = std::min(lowest, body->getCenterOfMassPosition().y());
            highest = std::max(highest, body->getCenterOfMassPosition().y());
        }
    std::printf("{\"ms_per_tick\": %.4f, \"lowest\": %.4f, \"highest\": %.4f}\n",
                1000.0 * static_cast<double>(total) / CLOCKS_PER_SEC / (ticks - 1), lowest, highest);
}
