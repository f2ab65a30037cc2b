#include "snapshot/fuzz_media.h"

#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "snapshot/media/album.h"

enum { MOST_WORDS = 4096 };

static void take(tac_album *album, tac_bytes bytes, bool must_succeed)
{
    tac_error error;
    tac_status status = tac_album_take(album, bytes, &error);
    REQUIRE(album->words <= MOST_WORDS && (status == TAC_OK || !must_succeed));
    if (status != TAC_OK)
        require_clear_error(status, &error);
}

/* Each byte gives the size of the coded likeness that follows it. Those that are accepted are written again,
 * on the same past, and must come out of an album unchanged. */
static void read_likenesses(const uint8_t *bytes, size_t size)
{
    tac_album album = {.most_words = MOST_WORDS};
    for (size_t at = 0; at < size && at + 1 + bytes[at] <= size; at += 1U + bytes[at]) {
        const tac_album_page past = album.pages.count > 0 ? album.pages.items[0] : (tac_album_page){0};
        tac_likeness *read = calloc(1, sizeof *read);
        REQUIRE(read);
        *read = (tac_likeness){.id = 1, .tick = 1 + at};
        if (tac_likeness_read(read, past, (tac_bytes){bytes + at + 1, bytes[at]}, MOST_WORDS, NULL) ==
            TAC_OK) {
            tac_buffer record = {0};
            tac_likeness_write(&record, read, past.newest, past.older);
            take(&album, (tac_bytes){record.bytes, record.size}, true);
            REQUIRE(tac_likenesses_match(album.pages.items[0].newest, read));
            tac_buffer_free(&record);
        }
        tac_likeness_destroy(read);
    }
    tac_album_clear(&album);
}

void fuzz_media(const uint8_t *bytes, size_t size)
{
    tac_album album = {.most_words = MOST_WORDS};
    take(&album, (tac_bytes){bytes, size}, false);
    tac_album_clear(&album);
    read_likenesses(bytes, size);
}
