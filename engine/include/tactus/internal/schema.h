/* The command table, for code that reads, writes or documents commands without knowing any op:
 * the codecs, the reference page and bindings. */
#pragma once

#include <tactus/defaults.h>
#include <tactus/internal/errors.h>

typedef enum tac_field_type {
    TAC_FIELD_BOOLEAN,  /* bool */
    TAC_FIELD_COUNT,    /* uint32_t, from `min` to `max` */
    TAC_FIELD_CHOICE,   /* an enum of four bytes, from `min` to `max`, named by `choices` */
    TAC_FIELD_ID,       /* tac_id */
    TAC_FIELD_NUMBER,   /* tac_fixed, from `min` to `max` */
    TAC_FIELD_VECTOR,   /* tac_vec3, each part from `min` to `max` */
    TAC_FIELD_ROTATION, /* tac_quat, likewise, and not zero; the engine normalises it */
    TAC_FIELD_TEXT,     /* const char *, of `min` to `max` bytes */
    TAC_FIELD_REF,      /* tac_ref */
    TAC_FIELD_VALUE,    /* tac_value; text is of `max` bytes at most */
    TAC_FIELD_LIST,     /* a pointer to `min` to `max` records of `items`, and then a uint32_t count */
    TAC_FIELD_RECORD,   /* a pointer to one record of `items` */
    TAC_FIELD_PAIR,     /* two tac_fixed, each from `min` to `max` */
    TAC_FIELD_NAMES,    /* tac_names: up to `max` of them */
    TAC_FIELD_TABLE,    /* a pointer to cells from `min` to `max`, and then a uint32_t count of rows */
    TAC_FIELD_AXES,     /* int16_t[TAC_AXES], as in tac_set_input */
    TAC_FIELD_SWITCH    /* tac_switch: a boolean that may be absent */
} tac_field_type;

/* What a table holds. Each is numbered by its size in bytes. */
typedef enum tac_cell_type {
    TAC_CELL_BYTE = 1,  /* uint8_t */
    TAC_CELL_INDEX = 4, /* uint32_t */
    TAC_CELL_NUMBER = 8 /* tac_fixed */
} tac_cell_type;

typedef enum tac_presence {
    TAC_DEFAULTED, /* starts at `initial` */
    TAC_OPTIONAL,  /* starts absent: TAC_ABSENT, NULL, or zero for counts, ids and references */
    TAC_REQUIRED   /* starts absent, and is refused if it stays so */
} tac_presence;

/* An op that makes anything has the fields `id` and `name`. */
typedef enum tac_product {
    TAC_MAKES_NOTHING,
    TAC_MAKES_BODY,
    TAC_MAKES_JOINT,
    TAC_MAKES_ASSEMBLY, /* a body, and then bodies and joints whose names are its own, a slash and more */
    TAC_MAKES_MEDIUM
} tac_product;

/* What an op can do beyond the objects that it names, so that a server can decide who may send it. */
typedef enum tac_privilege {
    TAC_PRIVILEGE_NONE,
    TAC_PRIVILEGE_TELEPORT,
    TAC_PRIVILEGE_SCENERY, /* moves or makes what nothing can push aside */
    TAC_PRIVILEGE_DEFINITIONS,
    TAC_PRIVILEGE_WORLD, /* acts on every body: settings, fields and explosions */
    TAC_PRIVILEGE_MEDIA
} tac_privilege;

/* Only the generators of the reference read it, so WebAssembly leaves the text out. */
#if defined(__wasm__)
typedef bool tac_help;
#else
typedef const char *tac_help;
#endif

enum { TAC_LARGEST_RECORD = 1024 };

/* Room for a record of any schema. */
typedef union tac_record {
    char bytes[TAC_LARGEST_RECORD];
    uint64_t alignment;
} tac_record;

typedef struct tac_field {
    const char *name;
    uint32_t number; /* 1 to 63, unique in its variant, never reused */
    tac_field_type type;
    tac_presence presence;
    uint32_t offset; /* from the start of the record */
    int64_t min, max;
    int64_t initial[4];
    const char *const *choices;
    const tac_schema *items;
    const char *unit; /* NULL for a pure number */
    tac_help help;
    tac_cell_type cell;
    uint32_t columns; /* of a table; 0 if the record has their number, as a uint32_t after that of the rows */
    tac_object_kind refers; /* of a reference */
} tac_field;

/* An op or a type of shape. */
typedef struct tac_variant {
    const char *name;
    uint32_t number; /* its tac_op or tac_shape_type */
    uint32_t field_count;
    const tac_field *fields;
    tac_help help;
    tac_product makes;
    tac_privilege privilege;
    const struct tac_op_rules *rules; /* the engine's own */
} tac_variant;

/* A record starts with its size as a uint32_t. If `tag` is set, its variant's number follows. */
struct tac_schema {
    const char *name;
    const char *tag; /* the key that names the variant: "op" or "type"; NULL if there is only one */
    uint32_t size;   /* of the record in this build */
    uint32_t variant_count;
    const tac_variant *variants;
};

/* A tac_shape with only its hull, mesh or height field. */
TAC_API const tac_schema *tac_geometry_schema(void);

/* NULL if there is none of that number. A schema without a tag ignores the number. */
TAC_API const tac_variant *tac_schema_variant(const tac_schema *schema, uint32_t number);
TAC_API const tac_variant *tac_record_variant(const tac_schema *schema, const void *record);

/* Copies item `index` of an array that a program of any release made into `record`, of this build's
 * size, with defaults for the fields that the program did not know. For one record, `index` is 0. */
TAC_API tac_status tac_schema_read(const tac_schema *schema, const void *items, size_t index, void *record,
                                   tac_error *error);

/* Checks a record of any release, and the records in its lists, against the table. */
TAC_API tac_status tac_schema_check(const tac_schema *schema, const void *record, tac_error *error);

/* Whether a field is still as tac_schema_init left it, so that a writer may leave it out. */
TAC_API bool tac_field_is_default(const tac_field *field, const void *record);

/* The items of a list, a record, names or a table. */
TAC_API const void *tac_field_list(const tac_field *field, const void *record, uint32_t *count);
TAC_API void tac_field_set_list(const tac_field *field, void *record, const void *items, uint32_t count);

/* The length of a table's rows. */
TAC_API uint32_t tac_field_columns(const tac_field *field, const void *record);
TAC_API void tac_field_set_columns(const tac_field *field, void *record, uint32_t columns);
