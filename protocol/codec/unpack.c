/* msgpack-c's parser, instantiated with callbacks that build a tac_node tree.
 *
 * The bytes are parsed twice. The first pass allocates nothing, and proves that every count in a head is
 * backed by items; only then does the second reserve memory by those counts. */
#include <tactus/internal/pack.h>

#include <stdlib.h>
#include <string.h>

#include <msgpack/unpack.h>
#include <msgpack/unpack_define.h>

_Static_assert(MSGPACK_EMBED_STACK_SIZE == TAC_MAX_DEPTH, "the parser's stack is the depth limit");

/* Up to this many keys, comparing each pair is quicker than sorting. */
enum { FEW_KEYS = 16, REFUSED = -100 };

typedef struct builder {
    tac_arena *arena; /* NULL in the first pass */
    tac_status status;
    tac_error *error;
} builder;

/* A node, and while it is an open list or map, where its next item goes. */
typedef struct piece {
    tac_node node;
    tac_node *next;
} piece;

static int refuse(builder *build, tac_status status)
{
    build->status = status;
    return REFUSED;
}

static int damaged(builder *build, const char *cause)
{
    return refuse(build, tac_fail(build->error, TAC_ERROR_DAMAGED, NULL, "%s", cause));
}

static int compare_keys(const void *first, const void *second)
{
    const tac_node *a = first;
    const tac_node *b = second;
    if (a->type != b->type)
        return a->type < b->type ? -1 : 1;
    if (a->type == TAC_NODE_WHOLE)
        return (a->whole > b->whole) - (a->whole < b->whole);
    if (a->count != b->count)
        return a->count < b->count ? -1 : 1;
    return memcmp(a->text, b->text, a->count);
}

static int refuse_repeated(builder *build, const tac_node *key)
{
    if (key->type == TAC_NODE_WHOLE)
        return refuse(
            build, tac_fail(build->error, TAC_ERROR_DAMAGED, NULL, "a map has the key %U twice", key->whole));
    return refuse(build,
                  tac_fail(build->error, TAC_ERROR_DAMAGED, NULL, "a map has the key %q twice", key->text));
}

static int check_many_keys(builder *build, const tac_node *map)
{
    tac_node *keys = calloc(map->count, sizeof *keys);
    if (!keys)
        return refuse(build, tac_out_of_memory(build->error));
    for (uint32_t i = 0; i < map->count; i++)
        keys[i] = *tac_node_key(map, i);
    qsort(keys, map->count, sizeof *keys, compare_keys);
    int result = 0;
    for (uint32_t i = 1; i < map->count && result == 0; i++)
        if (compare_keys(&keys[i - 1], &keys[i]) == 0)
            result = refuse_repeated(build, &keys[i]);
    free(keys);
    return result;
}

static int check_keys_differ(builder *build, const tac_node *map)
{
    if (map->count > FEW_KEYS)
        return check_many_keys(build, map);
    for (uint32_t i = 1; i < map->count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (compare_keys(tac_node_key(map, i), tac_node_key(map, j)) == 0)
                return refuse_repeated(build, tac_node_key(map, i));
    return 0;
}

/* A NUL is good UTF-8. It is refused later, by the field that holds it. */
static bool is_utf8(const char *text, size_t length)
{
    while (length > 0) {
        const char *nul = memchr(text, 0, length);
        size_t run = nul ? (size_t)(nul - text) : length;
        if (!tac_is_text(text, run))
            return false;
        run += nul != NULL;
        text += run;
        length -= run;
    }
    return true;
}

static int give(piece *out, tac_node node)
{
    *out = (piece){.node = node};
    return 0;
}

static int give_integer(piece *out, int64_t value)
{
    if (value < 0)
        return give(out, (tac_node){.type = TAC_NODE_NEGATIVE, .negative = value});
    return give(out, (tac_node){.type = TAC_NODE_WHOLE, .whole = (uint64_t)value});
}

static int give_text(builder *build, const char *text, uint32_t length, piece *out)
{
    const char *copy = NULL;
    if (build->arena) {
        copy = tac_arena_text(build->arena, text, length);
        if (!copy)
            return refuse(build, tac_out_of_memory(build->error));
    } else if (!is_utf8(text, length)) {
        return damaged(build, "a text is not UTF-8");
    }
    return give(out, (tac_node){.type = TAC_NODE_TEXT, .count = length, .text = copy});
}

static int give_bytes(tac_node_type type, const char *bytes, uint32_t size, piece *out)
{
    if (type == TAC_NODE_EXTENSION && size == 0)
        return MSGPACK_UNPACK_PARSE_ERROR; /* the parser's count of 2^32 - 1 bytes and a type wrapped */
    return give(out, (tac_node){.type = type, .count = size, .bytes = size ? (const uint8_t *)bytes : NULL});
}

static int open_container(builder *build, tac_node_type type, uint32_t count, piece *out)
{
    tac_node *items = NULL;
    if (build->arena) {
        items = tac_arena_take(build->arena, count, (type == TAC_NODE_MAP ? 2 : 1) * sizeof *items);
        if (!items)
            return refuse(build, tac_out_of_memory(build->error));
    }
    *out = (piece){.node = {.type = type, .count = count, .items = items}, .next = items};
    return 0;
}

static int add_item(piece *list, piece item)
{
    if (list->next)
        *list->next++ = item.node;
    return 0;
}

static int add_pair(builder *build, piece *map, piece key, piece value)
{
    if (key.node.type != TAC_NODE_TEXT && key.node.type != TAC_NODE_WHOLE)
        return damaged(build, "a map's key is neither text nor a whole number");
    if (!map->next)
        return 0;
    add_item(map, key);
    add_item(map, value);
    bool full = map->next == tac_node_key(&map->node, map->node.count);
    return full ? check_keys_differ(build, &map->node) : 0;
}

/* The names by which the template calls back. */
#define on_root(build) ((piece){.next = NULL})
#define on_nil(build, out) give(out, (tac_node){.type = TAC_NODE_NIL})
#define on_true(build, out) give(out, (tac_node){.type = TAC_NODE_BOOLEAN, .boolean = true})
#define on_false(build, out) give(out, (tac_node){.type = TAC_NODE_BOOLEAN, .boolean = false})
#define on_uint64(build, value, out) give(out, (tac_node){.type = TAC_NODE_WHOLE, .whole = (value)})
#define on_uint32 on_uint64
#define on_uint16 on_uint64
#define on_uint8 on_uint64
#define on_int64(build, value, out) give_integer(out, value)
#define on_int32 on_int64
#define on_int16 on_int64
#define on_int8 on_int64
#define on_double(build, value, out) give(out, (tac_node){.type = TAC_NODE_REAL, .real = (value)})
#define on_float on_double
#define on_str(build, base, text, length, out) give_text(build, text, length, out)
#define on_bin(build, base, bytes, size, out) give_bytes(TAC_NODE_BYTES, bytes, size, out)
#define on_ext(build, base, bytes, size, out) give_bytes(TAC_NODE_EXTENSION, bytes, size, out)
#define on_array(build, count, out) open_container(build, TAC_NODE_LIST, count, out)
#define on_array_item(build, list, item) add_item(list, item)
#define on_map(build, count, out) open_container(build, TAC_NODE_MAP, count, out)
#define on_map_item add_pair

#define msgpack_unpack_struct(name) struct parser##name
#define msgpack_unpack_func(result, name) static inline result parser##name
#define msgpack_unpack_callback(name) on##name
#define msgpack_unpack_object piece
#define msgpack_unpack_user builder
#include <msgpack/unpack_template.h>

static tac_status parse(const void *bytes, size_t size, tac_arena *arena, tac_node *root, tac_error *error)
{
    struct parser_context parser;
    parser.user = (builder){.arena = arena, .error = error};
    parser_init(&parser);
    size_t offset = 0;
    int result = size > 0 ? parser_execute(&parser, bytes, size, &offset) : 0;
    if (result == REFUSED)
        return parser.user.status;
    if (result == 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "the MessagePack ends in the middle of a value");
    if (result == MSGPACK_UNPACK_NOMEM_ERROR)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "lists and maps are nested more than %u deep",
                        (uint32_t)TAC_MAX_DEPTH);
    if (result < 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "byte %U is not MessagePack", (uint64_t)offset);
    if (offset < size)
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "the MessagePack value ends after %U of %U bytes",
                        (uint64_t)offset, (uint64_t)size);
    *root = parser_data(&parser).node;
    return TAC_OK;
}

tac_status tac_unpack(const void *bytes, size_t size, tac_arena *arena, tac_node *root, tac_error *error)
{
    tac_node outline;
    tac_status status = parse(bytes, size, NULL, &outline, error);
    return status == TAC_OK ? parse(bytes, size, arena, root, error) : status;
}
