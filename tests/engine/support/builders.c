/* The shapes and commands of worlds.h. */
#include "engine/support/worlds.h"

tac_shape sphere(real radius)
{
    tac_shape shape = tac_shape_default(TAC_SPHERE);
    shape.radius = fixed_of(radius);
    return shape;
}

tac_shape capsule(real radius, real half_height)
{
    tac_shape shape = tac_shape_default(TAC_CAPSULE);
    shape.radius = fixed_of(radius);
    shape.half_height = fixed_of(half_height);
    return shape;
}

tac_shape box(real x, real y, real z)
{
    tac_shape shape = tac_shape_default(TAC_BOX);
    shape.half_extents = vec3_of(V(x, y, z));
    return shape;
}

tac_shape cube(real side)
{
    return box(side / 2, side / 2, side / 2);
}

tac_shape plane(void)
{
    return tac_shape_default(TAC_PLANE);
}

tac_shape with_friction(tac_shape shape, real friction)
{
    shape.friction = fixed_of(friction);
    return shape;
}

tac_shape with_restitution(tac_shape shape, real restitution)
{
    shape.restitution = fixed_of(restitution);
    return shape;
}

tac_shape placed(tac_shape shape, vec position, vec turn)
{
    shape.position = vec3_of(position);
    shape.rotation = quat_of(turn);
    return shape;
}

tac_command spawn_command(const tac_shape *shapes, uint32_t count, body_plan plan)
{
    tac_command command = tac_command_default(TAC_SPAWN);
    tac_spawn *spawn = &command.spawn;
    spawn->id = plan.id;
    spawn->name = plan.name;
    spawn->type = plan.type;
    spawn->position = vec3_of(plan.at);
    spawn->rotation = quat_of(plan.turn);
    spawn->velocity = vec3_of(plan.velocity);
    spawn->angular_velocity = vec3_of(plan.spin);
    spawn->linear_damping = fixed_of(plan.linear_damping);
    spawn->angular_damping = fixed_of(plan.angular_damping);
    spawn->shapes = shapes;
    spawn->shape_count = count;
    if (plan.mass != 0)
        spawn->mass = fixed_of(plan.mass);
    if (plan.gravity_scale != 0)
        spawn->gravity_scale = fixed_of(plan.gravity_scale);
    return command;
}

tac_command command_on(tac_op op, tac_id body)
{
    tac_command command = tac_command_default(op);
    command.body.id = body;
    return command;
}

tac_command force_command(tac_id body, vec force, uint32_t ticks)
{
    tac_command command = command_on(TAC_APPLY_FORCE, body);
    command.apply_force.force = vec3_of(force);
    command.apply_force.ticks = ticks;
    return command;
}

tac_command torque_command(tac_id body, vec torque, uint32_t ticks)
{
    tac_command command = command_on(TAC_APPLY_TORQUE, body);
    command.apply_torque.torque = vec3_of(torque);
    command.apply_torque.ticks = ticks;
    return command;
}

tac_command impulse_command(tac_id body, vec impulse)
{
    tac_command command = command_on(TAC_APPLY_IMPULSE, body);
    command.apply_impulse.impulse = vec3_of(impulse);
    return command;
}

tac_command velocity_command(tac_id body, vec velocity)
{
    tac_command command = command_on(TAC_SET_VELOCITY, body);
    command.set_velocity.velocity = vec3_of(velocity);
    return command;
}

tac_command move_command(tac_id body, vec position)
{
    tac_command command = command_on(TAC_SET_POSE, body);
    command.set_pose.position = vec3_of(position);
    return command;
}

tac_command data_command(tac_id owner, const char *key, tac_value value)
{
    tac_command command = command_on(TAC_SET_DATA, owner);
    command.set_data = (tac_set_data){key, value};
    return command;
}

tac_command batch_command(const tac_command *commands, uint32_t count)
{
    tac_command command = tac_command_default(TAC_BATCH);
    command.batch = (tac_batch){commands, count};
    return command;
}

tac_value number_value(real number)
{
    return (tac_value){.type = TAC_VALUE_NUMBER, .number = fixed_of(number)};
}

tac_value text_value(const char *text)
{
    return (tac_value){.type = TAC_VALUE_TEXT, .text = text};
}

tac_command input_command(tac_id body, vec axes, uint32_t buttons)
{
    tac_command command = command_on(TAC_SET_INPUT, body);
    for (int i = 0; i < 3; i++)
        command.set_input.axes[i] = tac_axis_from_fixed(fixed_of(axes.part[i]));
    command.set_input.buttons = buttons;
    return command;
}
