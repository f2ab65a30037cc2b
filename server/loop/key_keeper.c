#include "loop/key_keeper.h"

#include <stdlib.h>
#include <time.h>

#include "token/keyring.h"

/* Expired records that the file may hold beyond as many as are living. */
enum { SPARE_RECORDS = 4096 };

static void load_keys(void *context)
{
    tac_key_keeper *keeper = context;
    keeper->load_failure = (tac_error){0};
    tac_keyring_load(keeper->keys_path, &keeper->loaded, &keeper->load_failure);
}

static void take_keys(void *context)
{
    tac_key_keeper *keeper = context;
    tac_hub *hub = keeper->hub;
    tac_warn_once(&hub->context, &keeper->last_load_failure, &keeper->load_failure,
                  "the token keys stay as they were");
    tac_keyring *unwanted = keeper->loaded;
    if (keeper->loaded && !tac_keyring_equals(keeper->loaded, hub->keys.ring)) {
        unwanted = hub->keys.ring;
        hub->keys.ring = keeper->loaded;
        TAC_LOG(&hub->context, TAC_LOG_INFO, "the token keys have changed: there are now %u",
                tac_keyring_count(hub->keys.ring));
    }
    tac_keyring_destroy(unwanted);
    keeper->loaded = NULL;
}

static bool has_unsaved(const tac_key_keeper *keeper)
{
    const tac_buffer *unsaved = &keeper->hub->keys.unsaved;
    return unsaved->size > 0 || unsaved->failed || keeper->save_failure.status != TAC_OK;
}

static void gather_records(tac_key_keeper *keeper)
{
    tac_keys *keys = &keeper->hub->keys;
    keeper->replaces = keys->unsaved.failed || keeper->save_failure.status != TAC_OK ||
                       keeper->file.records > 2 * keys->spent.count + SPARE_RECORDS;
    tac_buffer_clear(&keeper->records);
    if (keeper->replaces)
        tac_spent_append_records(&keeper->records, &keys->spent);
    else
        tac_buffer_append(&keeper->records, keys->unsaved.bytes, keys->unsaved.size);
    tac_buffer_clear(&keys->unsaved);
}

static void save_records(void *context)
{
    tac_key_keeper *keeper = context;
    keeper->save_failure = (tac_error){0};
    (keeper->replaces ? tac_spent_file_replace : tac_spent_file_extend)(&keeper->file, &keeper->records,
                                                                        &keeper->save_failure);
}

static void note_saved(void *context)
{
    tac_key_keeper *keeper = context;
    tac_context *shared = &keeper->hub->context;
    tac_warn_once(shared, &keeper->last_save_failure, &keeper->save_failure,
                  "a restart could let used tokens in again");
    if (keeper->save_failure.status != TAC_OK)
        keeper->save.due = shared->now + TAC_RELOAD_INTERVAL;
}

/* A token is dated in whole seconds. Waiting for a new one means that none which an earlier run took can bear
 * it, while every token made from now on does. */
static uint64_t await_new_second(void)
{
    enum { STEP = 5 }; /* ms */
    time_t first = time(NULL), now = first;
    for (; now == first; now = time(NULL))
        uv_sleep(STEP);
    return (uint64_t)now;
}

tac_status tac_key_keeper_init(tac_key_keeper *keeper, tac_hub *hub, const tac_server_config *config,
                               tac_error *error)
{
    keeper->hub = hub;
    tac_status status = tac_key_watch_init(&keeper->watch, hub, config, error);
    if (status != TAC_OK || !config->token_keys)
        return status;
    keeper->keys_path = strdup(config->token_keys);
    if (!keeper->keys_path)
        return tac_out_of_memory(error);
    if (tac_can_reload(keeper->keys_path))
        keeper->reload = (tac_chore){.work = load_keys, .finish = take_keys, .context = keeper};
    if (!config->spent_tokens_file) {
        hub->keys.remembers_from = await_new_second();
        return TAC_OK;
    }
    status = tac_spent_file_open(&keeper->file, config->spent_tokens_file, &hub->keys.spent,
                                 hub->context.date, error);
    hub->keys.saves_spent = status == TAC_OK;
    if (status == TAC_OK)
        keeper->save = (tac_chore){.work = save_records, .finish = note_saved, .context = keeper};
    return tac_blame_setting(status, "spent_tokens_file", error);
}

void tac_key_keeper_poll(tac_key_keeper *keeper, uv_loop_t *loop)
{
    uint64_t now = keeper->hub->context.now;
    tac_key_watch_poll(&keeper->watch, loop);
    if (tac_chore_is_ready(&keeper->reload, now))
        tac_chore_start(&keeper->reload, loop, now + TAC_RELOAD_INTERVAL);
    if (tac_chore_is_ready(&keeper->save, now) && has_unsaved(keeper)) {
        gather_records(keeper);
        tac_chore_start(&keeper->save, loop, now);
    }
}

void tac_key_keeper_free(tac_key_keeper *keeper)
{
    if (keeper->save.work && has_unsaved(keeper)) {
        gather_records(keeper);
        save_records(keeper);
        note_saved(keeper);
    }
    tac_spent_file_close(&keeper->file);
    tac_buffer_free(&keeper->records);
    free(keeper->keys_path);
    tac_key_watch_free(&keeper->watch);
}
