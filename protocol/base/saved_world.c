/* Apart from buffer.c, so that a client of snapshots alone links no simulation. */
#include <tactus/internal/buffer.h>

#include <tactus/world.h>

void tac_buffer_append_world(tac_buffer *buffer, const tac_world *world)
{
    uint8_t *end = tac_buffer_reserve(buffer, 0);
    if (!end)
        return;
    size_t room = buffer->capacity - buffer->size;
    size_t size = tac_world_save(world, end, room);
    if (size > room) {
        end = tac_buffer_reserve(buffer, size);
        size = end ? tac_world_save(world, end, size) : 0;
    }
    buffer->failed = size == 0;
    buffer->size += size;
}
