/* For `tactus view`, which serves a file beside the viewer. */
#pragma once

#include <tactus/internal/buffer.h>
#include <tactus/server.h>

/* Adds to the pages of the `web_folder`, under a name such as "/level.json". It takes the bytes and leaves
 * the buffer empty. Call it before tac_server_run. */
TAC_API tac_status tac_server_add_page(tac_server *server, const char *name, tac_buffer *bytes,
                                       tac_error *error);
