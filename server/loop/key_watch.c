#include "loop/key_watch.h"

#include <stdlib.h>

static void read_key(tac_watched_key *key)
{
    key->previous = key->read;
    key->read = (tac_key_hash){0};
    key->failure = (tac_error){0};
    if (key->path)
        tac_key_hash_load(key->path, &key->read, &key->failure);
}

static void read_keys(void *context)
{
    tac_key_watch *watch = context;
    read_key(&watch->player);
    read_key(&watch->backend);
}

/* A key counts once it has been read twice: a file that is half written holds a short one. */
static tac_key_hash settled(const tac_watched_key *key, const tac_key_hash *current)
{
    return tac_key_hashes_match(&key->read, &key->previous) ? key->read : *current;
}

static void replace(tac_context *context, tac_key_hash *current, const tac_key_hash *next, const char *name)
{
    if (next->set && !tac_key_hashes_match(current, next))
        TAC_LOG(context, TAC_LOG_INFO, "the %s has changed", name);
    *current = *next;
}

static void take_keys(void *context)
{
    tac_key_watch *watch = context;
    tac_context *shared = &watch->hub->context;
    tac_keys *keys = &watch->hub->keys;
    tac_warn_once(shared, &watch->player.last_failure, &watch->player.failure, "the key stays as it was");
    tac_warn_once(shared, &watch->backend.last_failure, &watch->backend.failure,
                  "the backend key stays as it was");

    tac_key_hash player = settled(&watch->player, &keys->player);
    tac_key_hash backend = settled(&watch->backend, &keys->backend);
    tac_error clash = {0};
    if (tac_check_keys_differ(&player, &backend, &clash) == TAC_OK) {
        replace(shared, &keys->player, &player, "key");
        replace(shared, &keys->backend, &backend, "backend key");
    }
    tac_warn_once(shared, &watch->last_clash, &clash, "both keys stay as they were");
}

static bool keep_path(tac_watched_key *key, const char *path)
{
    if (!path || !tac_can_reload(path))
        return true;
    key->path = strdup(path);
    return key->path != NULL;
}

tac_status tac_key_watch_init(tac_key_watch *watch, tac_hub *hub, const tac_server_config *config,
                              tac_error *error)
{
    watch->hub = hub;
    if (!keep_path(&watch->player, config->key_file) || !keep_path(&watch->backend, config->backend_key_file))
        return tac_out_of_memory(error);
    if (watch->player.path || watch->backend.path)
        watch->reload = (tac_chore){.work = read_keys, .finish = take_keys, .context = watch};
    return TAC_OK;
}

void tac_key_watch_poll(tac_key_watch *watch, uv_loop_t *loop)
{
    uint64_t now = watch->hub->context.now;
    if (tac_chore_is_ready(&watch->reload, now))
        tac_chore_start(&watch->reload, loop, now + TAC_RELOAD_INTERVAL);
}

void tac_key_watch_free(tac_key_watch *watch)
{
    free(watch->player.path);
    free(watch->backend.path);
}
