#include <tactus/internal/pack.h>

#include <string.h>

#include <msgpack/pack.h>

#include <tactus/convert.h>

/* A failure stays in the buffer, so the packer need not hear of it. */
static int append(void *buffer, const char *bytes, size_t size)
{
    tac_buffer_append(buffer, bytes, size);
    return 0;
}

#define PACKER(out) (&(msgpack_packer){.data = (out), .callback = append})

static bool fits_a_head(tac_buffer *out, uint64_t size)
{
    if (size > UINT32_MAX)
        out->failed = true;
    return !out->failed;
}

void tac_pack_nil(tac_buffer *out)
{
    msgpack_pack_nil(PACKER(out));
}

void tac_pack_boolean(tac_buffer *out, bool value)
{
    if (value)
        msgpack_pack_true(PACKER(out));
    else
        msgpack_pack_false(PACKER(out));
}

void tac_pack_whole(tac_buffer *out, uint64_t value)
{
    msgpack_pack_uint64(PACKER(out), value);
}

void tac_pack_integer(tac_buffer *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

void tac_pack_real(tac_buffer *out, double value)
{
    msgpack_pack_double(PACKER(out), value);
}

void tac_pack_number(tac_buffer *out, tac_fixed value)
{
    if (value % TAC_ONE == 0)
        tac_pack_integer(out, value / TAC_ONE);
    else
        tac_pack_real(out, tac_to_double(value));
}

void tac_pack_text(tac_buffer *out, const char *text)
{
    if (!text) {
        tac_pack_nil(out);
        return;
    }
    size_t length = strlen(text);
    if (fits_a_head(out, length))
        msgpack_pack_str(PACKER(out), length);
    tac_buffer_append(out, text, length);
}

void tac_pack_bytes(tac_buffer *out, const void *bytes, size_t size)
{
    if (fits_a_head(out, size))
        msgpack_pack_bin(PACKER(out), size);
    tac_buffer_append(out, bytes, size);
}

void tac_pack_list(tac_buffer *out, uint32_t items)
{
    msgpack_pack_array(PACKER(out), items);
}

void tac_pack_map(tac_buffer *out, uint32_t pairs)
{
    msgpack_pack_map(PACKER(out), pairs);
}

tac_growing_map tac_pack_growing_map(tac_buffer *out)
{
    static const uint8_t empty_map16[] = {0xDE, 0, 0};
    tac_buffer_append(out, empty_map16, sizeof empty_map16);
    return (tac_growing_map){out, out->size - 1};
}

tac_buffer *tac_pack_key(tac_growing_map map, const char *name)
{
    if (!map.out->failed)
        map.out->bytes[map.count_at]++;
    tac_pack_text(map.out, name);
    return map.out;
}
