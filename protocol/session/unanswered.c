#include "session/unanswered.h"

#include <string.h>

typedef struct header {
    uint64_t number;
    size_t size;
} header;

static header header_at(const tac_unanswered *kept, size_t place)
{
    header found;
    memcpy(&found, kept->records.bytes + place, sizeof found);
    return found;
}

bool tac_unanswered_keep(tac_unanswered *kept, uint64_t number, tac_bytes frame)
{
    if (!tac_buffer_reserve(&kept->records, sizeof(header) + frame.size)) {
        kept->records.failed = false;
        return false;
    }
    tac_buffer_append(&kept->records, &(header){number, frame.size}, sizeof(header));
    tac_buffer_append(&kept->records, frame.bytes, frame.size);
    return true;
}

void tac_unanswered_drop_through(tac_unanswered *kept, uint64_t number)
{
    while (kept->first < kept->records.size && header_at(kept, kept->first).number <= number)
        kept->first += sizeof(header) + header_at(kept, kept->first).size;
    if (kept->first > tac_unanswered_size(kept)) {
        tac_buffer_consume(&kept->records, kept->first);
        kept->first = 0;
    }
}

void tac_unanswered_write(const tac_unanswered *kept, tac_buffer *out)
{
    for (size_t place = kept->first; place < kept->records.size;) {
        size_t size = header_at(kept, place).size;
        tac_buffer_append(out, kept->records.bytes + place + sizeof(header), size);
        place += sizeof(header) + size;
    }
}
