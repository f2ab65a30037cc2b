#include <tactus/rules.h>

tac_status tac_rules_submit(tac_rules *rules, const tac_command *command, tac_id *spawned, tac_error *error)
{
    tac_submit *const *submit = (void *)rules;
    return (*submit)(rules, command, spawned, error);
}
