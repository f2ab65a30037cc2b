/* Writes both sides of a few conversations into the folders of the two wire fuzzers. */
#include <stdio.h>

#include "server/talk.h"
#include "wire/conversation.h"

static const char *const joins[] = {
    "{'type': 'join', 'protocol': 1, 'compact': true, 'coding': 1, 'rotation_bits': 9, 'budget': 9000}",
    "{'type': 'join', 'protocol': 1, 'name': 'ada', 'snapshot_rate': 30}",
    "{'type': 'join', 'protocol': 1, 'role': 'backend', 'compact': true}",
    ("{'type': 'join', 'protocol': 1, 'resumable': true, 'history': true" IN_LOCKSTEP "}"),
};

static const char *const script[] = {
    "{'type': 'command', 'command': " GROUND "}",
    "{'type': 'command', 'sequence': 3, 'command': {'op': 'spawn', 'name': 'a', 'position': [0, 1, 0], " BALL
    "}}",
    "{'type': 'ack', 'tick': 1}",
    "{'type': 'input', 'input_sequence': 1, 'tick': 3, 'body': 17179869186, 'axes': [1, -0.5], 'buttons': 2}",
    "{'type': 'message', 'to': 4, 'payload': 'gg'}",
    "{'type': 'lend', 'name': 'a', 'access': 'input'}",
    "{'type': 'resync', 'tick': 2}",
    "{'type': 'query', 'tick': 2, 'query': {'type': 'closest_point', 'origin': [0, 1, 0]}}",
    "{'type': 'command', 'tick': 4, 'expires': 9, 'command': {'op': 'set_data', 'body': 'a', 'key': 'k', "
    "'value': 'v'}}",
    "{'0': 3, '20': {'0': 9, '1': [{'0': 5, '1': 'a', '2': [4294967296, 0, 0]}]}}",
    "{'type': 'command', 'command': {'op': 'spawn', 'position': [19, 9, 0], 'velocity': [99, 0, 0], " BALL
    "}}",
    "{'type': 'command', 'command': {'op': 'set_pose', 'body': 'nothing', 'position': [1, 2, 3]}}",
    "{'type': 'command', 'command': {'op': 'spawn', 'position': [0, 0.5, 0], 'velocity': [0, -5, 0], "
    "'shapes': "
    "[{'type': 'sphere', 'radius': 0.5, 'events': true}, {'type': 'sphere', 'radius': 2, 'trigger': true}]}}",
    "{'type': 'query', 'echo': 2, 'queries': [{'type': 'sweep', 'origin': [0, 5, 0], 'direction': [0, -1, "
    "0], " BALL "}, {'type': 'closest_point', 'origin': [0, -1, 0], 'find': 'all', 'ignore_body': 'a'}]}",
    "{'type': 'command', 'command': {'op': 'add_joint', 'name': 'j', 'type': 'ball', 'body_b': 'a'}}",
    "{'type': 'ack', 'tick': 7, 'seen': 5}",
    "{'type': 'interest', 'centre': [0, 0, 0], 'radius': 9, 'low': [-9, -9, -9], 'high': [9, 9, 9]}",
    "{'type': 'ping', 'echo': 1}",
    "{'type': 'command', 'command': {'op': 'despawn', 'body': 'a'}}",
    "{'type': 'command', 'command': {'op': 'batch', 'commands': [{'op': 'spawn', 'id': 5, " BALL "}]}}",
    "{'type': 'leave'}",
};

static bool save(const char *folder, size_t number, tac_buffer *bytes)
{
    char path[64];
    snprintf(path, sizeof path, "%s/%zu", folder, number);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes->bytes, 1, bytes->size, file) == bytes->size;
    tac_buffer_free(bytes);
    return file && fclose(file) == 0 && written;
}

int main(void)
{
    bool saved = true;
    for (size_t i = 0; i < COUNT_OF(joins); i++) {
        tac_buffer sent = {0}, replies = {0};
        append_frame(&sent, joins[i]);
        for (size_t j = 0; j < COUNT_OF(script); j++)
            append_frame(&sent, script[j]);
        converse((tac_bytes){sent.bytes, sent.size}, &replies);
        saved &= save("server_peer", i, &sent);
        saved &= save("client_session", i, &replies);
    }
    return !saved;
}
