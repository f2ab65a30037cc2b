#include "line.h"

#include <tactus/internal/sized.h>

/* So that a flood cannot keep one call from returning. */
enum { MOST_READS = 256 };

static bool start_impairing(tac_line *line)
{
    if (!line->outward)
        line->outward = tac_impairment_create(&line->impairment, line->seed++);
    if (!line->inward)
        line->inward = tac_impairment_create(&line->impairment, line->seed++);
    return line->outward && line->inward;
}

bool tac_line_impair(tac_line *line, const tac_impairment_config *config, uint64_t seed)
{
    line->impairment = tac_impairment_config_default();
    tac_copy_sized(&line->impairment, config);
    line->impairment.stream = !line->socket.datagrams;
    line->impaired = true;
    line->seed = seed;
    if (!start_impairing(line))
        return false;
    tac_impairment_change(line->outward, &line->impairment);
    tac_impairment_change(line->inward, &line->impairment);
    return true;
}

void tac_line_open(tac_line *line)
{
    line->sending.status = line->receiving.status = TAC_OK;
    if (line->impaired && !start_impairing(line))
        tac_out_of_memory(&line->sending);
    else
        tac_socket_open(&line->socket, &line->sending);
}

void tac_line_close(tac_line *line)
{
    tac_socket_close(&line->socket);
    tac_impairment_destroy(line->outward);
    tac_impairment_destroy(line->inward);
    line->outward = line->inward = NULL;
    line->unsent.size = 0;
}

static size_t send_now(tac_line *line, tac_bytes bytes)
{
    size_t moved = 0;
    if (line->sending.status == TAC_OK)
        tac_socket_send(&line->socket, bytes.bytes, bytes.size, &moved, &line->sending);
    return moved;
}

static tac_bytes receive_now(tac_line *line)
{
    size_t size = 0;
    if (line->receiving.status == TAC_OK && line->socket.descriptor != TAC_NO_DESCRIPTOR)
        tac_socket_receive(&line->socket, line->received, sizeof line->received, &size, &line->receiving);
    return (tac_bytes){line->received, size};
}

size_t tac_line_send(tac_line *line, tac_bytes bytes, uint64_t now)
{
    if (bytes.size == 0)
        return 0;
    if (!line->outward)
        return send_now(line, bytes);
    if (!tac_impairment_put(line->outward, bytes.bytes, bytes.size, 0, now))
        tac_out_of_memory(&line->sending);
    return bytes.size;
}

void tac_line_release(tac_line *line, uint64_t now)
{
    while (line->outward) {
        if (line->unsent.size == 0)
            line->unsent.bytes = tac_impairment_take(line->outward, now, &line->unsent.size, NULL);
        size_t moved = line->unsent.bytes ? send_now(line, line->unsent) : 0;
        if (moved == 0)
            return;
        line->unsent.bytes += moved;
        line->unsent.size -= moved;
    }
}

tac_bytes tac_line_receive(tac_line *line, uint64_t now)
{
    tac_bytes bytes = receive_now(line);
    if (!line->inward)
        return bytes;
    for (int reads = 1; bytes.size > 0; reads++) {
        if (!tac_impairment_put(line->inward, bytes.bytes, bytes.size, 0, now))
            tac_out_of_memory(&line->receiving);
        bytes = reads < MOST_READS ? receive_now(line) : (tac_bytes){NULL, 0};
    }
    bytes.bytes = tac_impairment_take(line->inward, now, &bytes.size, NULL);
    return bytes;
}

const tac_error *tac_line_failure(const tac_line *line)
{
    if (line->inward && tac_impairment_due(line->inward) != UINT64_MAX)
        return NULL;
    if (line->sending.status != TAC_OK)
        return &line->sending;
    return line->receiving.status != TAC_OK ? &line->receiving : NULL;
}

uint64_t tac_line_due(const tac_line *line)
{
    uint64_t outward =
        line->outward && line->unsent.size == 0 ? tac_impairment_due(line->outward) : UINT64_MAX;
    uint64_t inward = line->inward ? tac_impairment_due(line->inward) : UINT64_MAX;
    return outward < inward ? outward : inward;
}
