/* The keys that sign replays, from the same files as those of tokens. */
#include "token/keyring.h"

tac_status tac_signing_key_load(const char *path, tac_signing_key *key, tac_error *error)
{
    tac_keyring *ring = NULL;
    tac_status status = tac_keyring_load(path, &ring, error);
    if (!ring)
        return status;
    const tac_token_key *found = &ring->keys[0];
    if (ring->count != 1 || found->kind != TAC_KEY_KIND_ED25519)
        status =
            tac_fail(error, TAC_ERROR_INVALID, NULL,
                     "%s: expected one Ed25519 key; \"tactus token --new-signing-key FILE\" makes one", path);
    else if (found->secret_size != sizeof key->secret)
        status = tac_fail(error, TAC_ERROR_INVALID, NULL, "%s: holds only the public half, which cannot sign",
                          path);
    else
        memcpy(key->secret, found->secret, sizeof key->secret);
    tac_keyring_destroy(ring);
    return status;
}

bool tac_keyring_public_key_at(const tac_keyring *ring, uint32_t index, tac_public_key *key)
{
    for (size_t i = 0; i < ring->count; i++) {
        if (ring->keys[i].kind != TAC_KEY_KIND_ED25519 || index-- > 0)
            continue;
        memcpy(key->bytes, ring->keys[i].public_key, sizeof key->bytes);
        return true;
    }
    return false;
}
