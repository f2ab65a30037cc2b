#include <tactus/internal/desync.h>

static const char magic[8] = {'T', 'A', 'C', 'D', 'E', 'S', 'Y', 'N'};

enum { FORMAT = 1, LARGEST_TREE = 64 * 1024 };

void tac_desync_report_write(tac_buffer *out, const tac_desync_report *report)
{
    tac_buffer_append(out, magic, sizeof magic);
    tac_pack_map(out, 4);
    tac_pack_text(out, "format");
    tac_pack_whole(out, FORMAT);
    tac_pack_text(out, "tick");
    tac_pack_whole(out, report->tick);
    tac_pack_text(out, "client");
    tac_pack_bytes(out, report->client.bytes, report->client.size);
    tac_pack_text(out, "server");
    tac_pack_bytes(out, report->server.bytes, report->server.size);
}

bool tac_is_desync_report(const void *bytes, size_t size)
{
    return size >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}

static tac_status read_world(const tac_node *map, const char *key, tac_bytes *world, tac_error *error)
{
    const tac_node *node = tac_node_find(map, key);
    tac_status status = tac_node_expect(node, TAC_NODE_BYTES, key, error);
    if (status == TAC_OK)
        *world = (tac_bytes){node->bytes, node->count};
    return status;
}

static tac_status read_fields(const tac_node *map, tac_desync_report *report, tac_error *error)
{
    uint64_t format = 0;
    tac_status status = tac_node_whole(tac_node_find(map, "format"), "format", 1, UINT32_MAX, &format, error);
    if (status == TAC_OK && format > FORMAT)
        return tac_fail(error, TAC_ERROR_VERSION, "format", "%U is of a later release", format);
    if (status == TAC_OK)
        status = tac_node_whole(tac_node_find(map, "tick"), "tick", 0, TAC_MAX_ID, &report->tick, error);
    if (status == TAC_OK)
        status = read_world(map, "client", &report->client, error);
    return status == TAC_OK ? read_world(map, "server", &report->server, error) : status;
}

tac_status tac_desync_report_read(const void *bytes, size_t size, tac_desync_report *report, tac_error *error)
{
    if (!tac_is_desync_report(bytes, size))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "is not a desync report");
    tac_arena arena = {.limit = LARGEST_TREE};
    tac_node map;
    tac_status status =
        tac_unpack((const char *)bytes + sizeof magic, size - sizeof magic, &arena, &map, error);
    if (status == TAC_OK)
        status = read_fields(&map, report, error);
    tac_arena_free(&arena);
    return status;
}
