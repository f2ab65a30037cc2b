/* The media that a snapshot client has been shown. */
#pragma once

#include <tactus/internal/likeness.h>

/* The last two likenesses of one medium. `older` may be NULL. */
typedef struct tac_album_page {
    tac_likeness *newest, *older;
} tac_album_page;

/* Starts zeroed, but for `most_words`. */
typedef struct tac_album {
    uint64_t most_words, words;     /* over the newest likenesses */
    TAC_LIST(tac_album_page) pages; /* by rising id */
    tac_framer records;
} tac_album;

/* It is then empty, and can be used again. */
void tac_album_clear(tac_album *album);

/* Takes the `payload` of a "media" message. After a failure it must be cleared. */
tac_status tac_album_take(tac_album *album, tac_bytes payload, tac_error *error);

/* NULL if there is none. */
const tac_likeness *tac_album_find(const tac_album *album, tac_ref medium);

/* Fills in the parts of a zeroed likeness, unless they have more than `most_words`. */
tac_status tac_likeness_read(tac_likeness *likeness, tac_album_page past, tac_bytes coded,
                             uint64_t most_words, tac_error *error);
