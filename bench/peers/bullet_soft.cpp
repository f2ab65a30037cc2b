// Usage: bullet_soft SCENE TICKS ITERATIONS
// Times Bullet on a scene's cloth and soft bodies, with a link on each edge. Its position solver keeps no
// volumes, and a cloth gets no links against bending, so it has less to do than Tactus. Nothing is freed.
#include <cstdio>
#include <ctime>
#include <set>

#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>

#include "scene_json.hpp"

namespace
{

btSoftBody *soft_body(btSoftBodyWorldInfo &info, const json_t *command, int iterations)
{
    std::vector<btVector3> points;
    for (json_t *point : items(json_object_get(command, "points")))
        points.push_back(vector(command, "position") + vector(point));
    auto *body = new btSoftBody(&info, static_cast<int>(points.size()), points.data(), nullptr);
    std::set<std::pair<int, int>> edges;
    for (json_t *element :
         items(json_object_get(command, text(command, "op") == "spawn_cloth" ? "triangles" : "tetrahedra")))
        for (json_t *a : items(element))
            for (json_t *b : items(element))
                if (number(a) < number(b))
                    edges.emplace(number(a), number(b));
    for (auto [a, b] : edges)
        body->appendLink(a, b);
    for (json_t *point : items(json_object_get(command, "pinned")))
        body->setMass(static_cast<int>(number(point)), 0);
    body->randomizeConstraints(); // which lets the processor overlap them
    body->getCollisionShape()->setMargin(0.003F);
    body->m_cfg.piterations = iterations;
    body->m_cfg.kDF = friction;
    body->setActivationState(DISABLE_DEACTIVATION);
    return body;
}

btRigidBody *floor_of(const json_t *command)
{
    auto *box = new btBoxShape(vector(json_array_get(json_object_get(command, "shapes"), 0), "half_extents"));
    btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, box);
    info.m_friction = friction;
    info.m_startWorldTransform.setOrigin(vector(command, "position"));
    return new btRigidBody(info);
}

} // namespace

int main(int argc, char **argv)
{
    const json_t *scene = argc == 4 ? json_load_file(argv[1], 0, nullptr) : nullptr;
    int ticks = scene ? std::atoi(argv[2]) : 0;
    if (ticks < 2) {
        std::fputs("Usage: bullet_soft SCENE TICKS ITERATIONS, with a scene file and 2 ticks or more\n",
                   stderr);
        return 2;
    }
    auto *configuration = new btSoftBodyRigidBodyCollisionConfiguration;
    auto &world =
        *new btSoftRigidDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
                                      new btSequentialImpulseConstraintSolver, configuration);
    world.getWorldInfo().m_gravity = {0, -gravity, 0};
    for (json_t *command : items(json_object_get(scene, "commands")))
        if (text(command, "op") == "spawn")
            world.addRigidBody(floor_of(command));
        else
            world.addSoftBody(soft_body(world.getWorldInfo(), command, std::atoi(argv[3])));

    std::vector<btVector3> points; // of the first mesh, at every tenth tick
    const btSoftBody::tNodeArray &nodes = world.getSoftBodyArray()[0]->m_nodes;
    double seconds = 0;
    for (int tick = 1; tick <= ticks; tick++) {
        std::clock_t began = std::clock();
        world.stepSimulation(tick_length, 0);
        seconds += tick > 1 ? static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC : 0;
        for (int i = 0; i < nodes.size() && tick % 10 == 0; i++)
            points.push_back(nodes[i].m_x);
    }

    std::printf("{\"ms_per_tick\": %.4f, \"points\": [", 1000 * seconds / (ticks - 1));
    for (size_t i = 0; i < points.size(); i++)
        std::printf("%s[%.7f, %.7f, %.7f]", i > 0 ? ", " : "", points[i].x(), points[i].y(), points[i].z());
    std::puts("]}");
}
