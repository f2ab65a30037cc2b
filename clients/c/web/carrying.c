/* A session's messages as those of a WebSocket, plain or within TLS. */
#include "transport.h"

static bool start(tac_client *client, uint64_t now)
{
    (void)now;
    tac_websocket_start(&client->websocket, &client->url);
    tac_buffer_clear(&client->encrypted);
    return !client->websocket.output.failed && (!client->tls || tac_tls_start(client->tls, client->url.host));
}

static tac_bytes unwrap_encrypted(tac_client *client, tac_bytes input)
{
    tac_websocket *websocket = &client->websocket;
    tac_buffer *plain = &client->decrypted;
    tac_error failure;
    tac_buffer_clear(plain);
    tac_status status = input.size > 0 ? tac_tls_decrypt(client->tls, input, plain, &failure) : TAC_OK;
    tac_bytes frames = tac_websocket_unwrap(websocket, (tac_bytes){plain->bytes, plain->size});
    if (status != TAC_OK && websocket->ending.status == TAC_OK)
        websocket->ending = failure;
    return frames;
}

static bool receive(tac_client *client, uint64_t now)
{
    tac_websocket *websocket = &client->websocket;
    if (websocket->ending.status != TAC_OK) {
        client->line.sending = websocket->ending;
        (void)tac_line_receive(&client->line, now);
        return false;
    }
    tac_bytes input = tac_line_receive(&client->line, now);
    client->unread = client->tls ? unwrap_encrypted(client, input) : tac_websocket_unwrap(websocket, input);
    return input.size > 0;
}

static void send_all(tac_client *client, uint64_t now)
{
    tac_websocket *websocket = &client->websocket;
    tac_buffer *output = client->tls ? &client->encrypted : &websocket->output;
    for (size_t moved = 1; moved > 0 && websocket->ending.status == TAC_OK;) {
        if (output->size == 0)
            tac_session_sent(client->session,
                             tac_websocket_wrap(websocket, tac_session_output(client->session)));
        if (output->size == 0 && client->tls)
            (void)tac_tls_encrypt(client->tls, &websocket->output, output, &websocket->ending);
        moved = tac_line_send(&client->line, (tac_bytes){output->bytes, output->size}, now);
        tac_buffer_consume(output, moved);
    }
}

static bool has_unsent(const tac_client *client)
{
    const tac_websocket *websocket = &client->websocket;
    return (client->tls ? client->encrypted.size : websocket->output.size) > 0 ||
           (websocket->open && tac_session_output(client->session).size > 0);
}

const tac_transport tac_websocket_transport = {TAC_TRANSPORT_REDIALS,     start,    receive,
                                               tac_transport_poll_unread, send_all, has_unsent};
