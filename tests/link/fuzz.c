/* A peer that has the keys but not the manners, and strangers who have neither. The input is a list of steps:
 * a byte that says what to do, a length, and bytes. */
#include "fuzz/fuzz.h"
#include "link/link.h"
#include "link/pair.h"

enum { TO_SERVER = 1, UNSEALED = 2, ELSEWHERE = 4, PADDED = 8, OFFER = 16, WAIT_SHIFT = 5 };

static size_t seal_as(tac_udp_link *sender, tac_bytes parts, uint64_t now, uint8_t *datagram)
{
    tac_pen pen = tac_seal_begin(sender, datagram);
    tac_pen_bytes(&pen, parts.bytes, (size_t)tac_least(parts.size, tac_pen_room(&pen)));
    return tac_seal_finish(sender, datagram, &pen, NULL, now);
}

static void inject(pair *p, unsigned what, tac_bytes bytes)
{
    /* Padding lets a short input end in a whole segment or piece. */
    uint8_t parts[2 * TAC_DATAGRAM_SIZE] = {0}, sealed[TAC_DATAGRAM_SIZE], reply[TAC_DATAGRAM_SIZE];
    memcpy(parts, bytes.bytes, bytes.size);
    tac_bytes sent = {parts, bytes.size + (what & PADDED ? TAC_SEGMENT_SIZE : 0)};
    if (!(what & UNSEALED))
        sent = (tac_bytes){sealed,
                           seal_as(what & TO_SERVER ? p->client.link : p->server.link, sent, p->now, sealed)};
    if (!(what & TO_SERVER)) {
        tac_udp_receive(p->client.link, sent, NULL, p->now, NULL);
        return;
    }
    tac_udp_address from = p->address;
    from.host[15] += (what & ELSEWHERE) != 0;
    uint64_t name = 0;
    if (tac_udp_inspect(sent, &name) == TAC_UDP_HELLO)
        REQUIRE(tac_udp_demand_proof(&p->gate, sent, &from, p->now, reply) <= sent.size);
    REQUIRE(tac_udp_receive(p->server.link, sent, &from, p->now, reply) <= sent.size);
}

static void require_sound(const side *end)
{
    const tac_error *ending = tac_udp_ending(end->link);
    if (ending)
        require_clear_error(ending->status, ending);
    REQUIRE(end->largest_datagram <= TAC_DATAGRAM_SIZE);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    pair p;
    start_pair(&p, network(20 * MS, 0), 1);
    finish_pair(&p, SECOND);
    impair_pair(&p, network(20 * MS, 10));
    tac_cursor input = {{bytes, size}, false};
    for (int step = 0; step < 64 && input.rest.size >= 2; step++) {
        const uint8_t *head = tac_cursor_bytes(&input, 2).bytes;
        inject(&p, head[0], tac_cursor_bytes(&input, tac_least(head[1], input.rest.size)));
        if (head[0] & OFFER) {
            p.client.offered += 20 * head[1];
            p.server.offered += 20 * head[1];
            p.client.latest_size = p.server.latest_size = 4 + 30 * (size_t)head[1];
        }
        run_pair(&p, (1 + 40 * (uint64_t)(head[0] >> WAIT_SHIFT)) * MS);
    }
    require_sound(&p.client);
    require_sound(&p.server);
    free_pair(&p);
    return 0;
}
