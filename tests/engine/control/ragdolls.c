/* Ragdolls, limp and animated. */
#include "engine/support/joints.h"

enum { BONES = 14, HEAD = 3, LEFT_UPPER_ARM = 4, LEFT_FOREARM = 5 };

static tac_id spawn_humanoid(tac_world *world, vec at)
{
    tac_command command = tac_command_default(TAC_SPAWN_RAGDOLL);
    command.spawn_ragdoll.name = "guard";
    command.spawn_ragdoll.position = vec3_of(at);
    return apply(world, command);
}

static tac_bone_info bone_of(const tac_world *world, tac_id root, uint32_t index)
{
    tac_bone_info bones[BONES] = {{.size = sizeof *bones}};
    assert_int_equal(tac_world_bones(world, root, bones, BONES), BONES);
    return bones[index];
}

/* Raises the left arm by a radian, and bends its elbow by one. */
static void wave(tac_world *world, tac_id root, real weight, real arm_weight)
{
    const tac_bone_pose poses[] = {
        {sizeof *poses, "left_upper_arm", quat_of(V(0, 0, 1)), fixed_of(arm_weight)},
        {sizeof *poses, "left_forearm", quat_of(V(0, -1, 0)), fixed_of(arm_weight)}};
    tac_command command = command_on(TAC_POSE_RAGDOLL, root);
    command.pose_ragdoll.weight = fixed_of(weight);
    command.pose_ragdoll.bones = poses;
    command.pose_ragdoll.bone_count = COUNT(poses);
    apply(world, command);
}

static const vec WAVING_ELBOW = {{0.2 + 0.29 * 0.540302305868, 1.42 + 0.29 * 0.841470984808, 0}};

TEST(the_humanoid_is_at_ease_in_its_rest_pose_and_has_its_mass_and_names)
{
    tac_world *world = weightless_world();
    tac_id root = spawn_humanoid(world, V(0, 0, 0));
    step(world, 30);
    real mass = 0;
    for (tac_id body = root; body < root + BONES; body++)
        mass += look(world, body).mass;
    assert_near(mass, 75, 1e-6);
    assert_vec_near(look(world, root + HEAD).at, V(0, 1.52, 0), 1e-4);
    assert_below(fastest_speed(world), 1e-3);
    assert_int_equal(tac_world_resolve(world, TAC_OBJECT_BODY, (tac_ref){0, "guard/head"}), root + HEAD);
    assert_int_equal(tac_world_resolve(world, TAC_OBJECT_JOINT, (tac_ref){0, "guard/head"}),
                     bone_of(world, root, HEAD).joint);
    apply(world, command_on(TAC_DESPAWN_RAGDOLL, root));
    assert_that(tac_world_body_count(world) == 0 && tac_world_joint_count(world) == 0);
}

TEST(a_limp_ragdoll_falls_in_one_piece_and_comes_to_rest)
{
    for (int trial = 0; trial < 6; trial++) {
        in_case("trial %d", trial);
        tac_world *world = grounded_world(tac_settings_default());
        tac_id root = spawn_humanoid(world, V(0, trial, 0));
        apply(world, velocity_command(root + HEAD, random_vec(8)));
        for (int tick = 0; tick < 600; tick++) {
            step(world, 1);
            assert_below(widest_joint_gap(world), 0.06);
        }
        assert_below(widest_joint_gap(world), 0.005);
        assert_below(look(world, root + HEAD).at.y, 0.7);
        assert_int_equal(awake_count(world), 0);
    }
}

TEST(at_weight_one_it_is_exactly_animated_whatever_it_meets_and_goes_limp_with_its_speed)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id crate = SPAWN(world, cube(1), .at = V(0, 0.5, 2), .mass = 5000);
    tac_id root = spawn_humanoid(world, V(0, 0, 0));
    wave(world, root, 1, 1);
    tac_command command = command_on(TAC_POSE_RAGDOLL, root);
    for (int tick = 1; tick <= 60; tick++) {
        command.pose_ragdoll.position = vec3_of(V(0, 0.97, 0.05 * tick));
        apply(world, command);
        step(world, 1);
        assert_vec_near(look(world, root + LEFT_FOREARM).at, plus(WAVING_ELBOW, V(0, 0, 0.05 * tick)), 1e-7);
        assert_vec_near(vec_of(bone_of(world, root, LEFT_FOREARM).position),
                        look(world, root + LEFT_FOREARM).at, 1e-7);
    }
    assert_above(look(world, crate).at.z, 3.4);
    wave(world, root, 0, 0);
    assert_vec_near(look(world, root + HEAD).velocity, V(0, 0, 3), 1e-4);
    assert_near(look(world, root).mass, look(load(save(world)), root).mass, 0);
    step(world, 300);
    assert_below(look(world, root + HEAD).at.y, 1.3);
}

TEST(an_arm_sags_less_the_more_weight_it_has_and_is_drawn_nearer_still)
{
    const real weights[] = {0, 0.1, 0.3, 0.6, 0.7, 0.75, 0.785, 0.8, 0.84, 0.95};
    real last = 9;
    for (uint32_t i = 0; i < COUNT(weights); i++) {
        in_case("weight %Lg", weights[i]);
        tac_world *world = empty_world();
        tac_id root = spawn_humanoid(world, V(0, 0, 0));
        wave(world, root, 1, weights[i]);
        step(world, 300);
        real miss = norm(minus(look(world, root + LEFT_FOREARM).at, WAVING_ELBOW));
        real drawn = norm(minus(vec_of(bone_of(world, root, LEFT_FOREARM).position), WAVING_ELBOW));
        assert_below(miss, last + 1e-3);
        assert_near(drawn, miss * (1 - weights[i]), 0.1 * miss + 0.002);
        last = miss;
    }
    assert_below(last, 0.002);
}

TEST(a_ragdoll_of_middling_weight_stays_up_and_recovers_from_a_blow)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id root = spawn_humanoid(world, V(0, 0, 0));
    wave(world, root, 0.8, 0.8);
    step(world, 60);
    apply(world, impulse_command(root + HEAD, V(0, 0, 60)));
    step(world, 4);
    assert_above(look(world, root + HEAD).centre.z, 0.02);
    step(world, 180);
    assert_vec_near(look(world, root + HEAD).at, V(0, 1.52, 0), 0.03);
}

TEST(a_skeleton_that_is_not_one_tree_is_refused_by_field)
{
    tac_world *world = empty_world();
    static const char *const names[] = {"tip", "base", "middle"};
    tac_bone bones[3];
    for (int i = 0; i < 3; i++) {
        bones[i] = tac_bone_default();
        bones[i].name = names[i];
        bones[i].from = vec3_of(V(i, 0, 0));
        bones[i].to = vec3_of(V(i, 1, 0));
        bones[i].radius = TAC_ONE / 8;
    }
    tac_command command = tac_command_default(TAC_SPAWN_RAGDOLL);
    command.spawn_ragdoll.bones = bones;
    command.spawn_ragdoll.bone_count = 3;
    bones[0].parent = "middle";
    assert_refused(world, command, TAC_ERROR_INVALID, "bones[2].parent");
    bones[2].parent = "tip";
    assert_refused(world, command, TAC_ERROR_INVALID, "bones[0].parent");
    bones[2].parent = "stem";
    assert_refused(world, command, TAC_ERROR_INVALID, "bones[2].parent");
    bones[2].parent = "base";
    bones[2].hinge = vec3_of(V(0, 0, 0));
    assert_refused(world, command, TAC_ERROR_INVALID, "bones[2].hinge");
    bones[2].hinge.z = TAC_ONE;
    tac_id root = apply(world, command);
    assert_vec_near(look(world, root).at, V(1, 0, 0), 1e-8);
    assert_int_equal(SPAWN(world, cube(1), .at = V(9, 0, 0)), root + 5);

    const tac_bone_pose pose = {sizeof pose, "tail", quat_of(V(0, 0, 0)), TAC_ONE};
    command = command_on(TAC_POSE_RAGDOLL, root);
    command.pose_ragdoll.bones = &pose;
    command.pose_ragdoll.bone_count = 1;
    assert_refused(world, command, TAC_ERROR_NOT_FOUND, "bones[0].name");
    assert_refused(world, command_on(TAC_POSE_RAGDOLL, root + 1), TAC_ERROR_WRONG_TYPE, "body");
}
