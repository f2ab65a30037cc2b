#include <tactus/internal/documents.h>

typedef enum option_form { AS_TEXT, AS_BOOLEAN, AS_WHOLE, AS_MODE, AS_ROLE, AS_PREDICTION } option_form;

#define JOIN(name, form)                                   \
    {                                                      \
#name, form, offsetof(tac_flat_options, join.name) \
    }
#define PREDICTION(name, form)                                   \
    {                                                            \
#name, form, offsetof(tac_flat_options, prediction.name) \
    }

static const struct {
    const char *name;
    option_form form;
    size_t offset;
} known[] = {
    JOIN(mode, AS_MODE),
    JOIN(role, AS_ROLE),
    JOIN(room, AS_TEXT),
    JOIN(name, AS_TEXT),
    JOIN(key, AS_TEXT),
    JOIN(token, AS_TEXT),
    JOIN(server_key, AS_TEXT),
    JOIN(secret, AS_TEXT),
    JOIN(nonce, AS_TEXT),
    JOIN(authorities, AS_TEXT),
    JOIN(history, AS_BOOLEAN),
    JOIN(snapshot_rate, AS_WHOLE),
    JOIN(position_bits, AS_WHOLE),
    JOIN(rotation_bits, AS_WHOLE),
    JOIN(budget, AS_WHOLE),
    JOIN(media_rate, AS_WHOLE),
    JOIN(timeout, AS_WHOLE),
    JOIN(fall_back, AS_BOOLEAN),
    JOIN(resume, AS_BOOLEAN),
    JOIN(resynchronise, AS_BOOLEAN),
    {"predict", AS_PREDICTION, 0},
    PREDICTION(min_delay, AS_WHOLE),
    PREDICTION(max_delay, AS_WHOLE),
    PREDICTION(usual_ticks, AS_WHOLE),
    PREDICTION(max_ticks, AS_WHOLE),
    PREDICTION(smoothing, AS_WHOLE),
};

enum { OPTION_COUNT = sizeof known / sizeof *known };

static tac_status read_option(const tac_node *node, size_t index, tac_flat_options *options, tac_error *error)
{
    const char *const modes[] = {tac_mode_name(0), tac_mode_name(1)};
    const char *const roles[] = {tac_role_name(0), tac_role_name(1), tac_role_name(2)};
    const char *name = known[index].name;
    void *place = (char *)options + known[index].offset;
    uint64_t whole = 0;
    uint32_t choice = 0;
    bool predicts = false;
    tac_status status = TAC_OK;
    switch (known[index].form) {
    case AS_TEXT:
        return tac_node_text(node, name, place, error);
    case AS_BOOLEAN:
        return tac_node_boolean(node, name, place, error);
    case AS_WHOLE:
        status = tac_node_whole(node, name, 0, UINT32_MAX, &whole, error);
        *(uint32_t *)place = (uint32_t)whole;
        break;
    case AS_MODE:
        status = tac_node_choice(node, name, modes, sizeof modes / sizeof *modes, &choice, error);
        options->join.mode = (tac_mode)choice;
        break;
    case AS_ROLE:
        status = tac_node_choice(node, name, roles, sizeof roles / sizeof *roles, &choice, error);
        options->join.role = (tac_role)choice;
        break;
    case AS_PREDICTION:
        status = tac_node_boolean(node, name, &predicts, error);
        options->join.prediction = predicts ? &options->prediction : NULL;
        break;
    }
    return status;
}

tac_status tac_flat_read_options(const tac_node *map, tac_flat_options *options, tac_error *error)
{
    *options = (tac_flat_options){tac_join_default(), tac_prediction_default()};
    if (!map)
        return TAC_OK;
    const char *names[OPTION_COUNT];
    for (size_t i = 0; i < OPTION_COUNT; i++)
        names[i] = known[i].name;
    tac_status status = tac_node_check_keys(map, names, OPTION_COUNT, error);
    for (size_t i = 0; status == TAC_OK && i < OPTION_COUNT; i++) {
        const tac_node *node = tac_node_find(map, names[i]);
        if (node && node->type != TAC_NODE_NIL)
            status = read_option(node, i, options, error);
    }
    return status;
}
