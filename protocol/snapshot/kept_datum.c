#include "snapshot/kept_datum.h"

#include <stdlib.h>
#include <string.h>

bool tac_keep_datum(const tac_datum *datum, tac_kept_datum *kept)
{
    const char *text = datum->value.type == TAC_VALUE_TEXT ? datum->value.text : "";
    size_t key_size = strlen(datum->key) + 1;
    size_t text_size = strlen(text) + 1;
    char *texts = malloc(key_size + text_size);
    if (!texts)
        return false;
    memcpy(texts, datum->key, key_size);
    memcpy(texts + key_size, text, text_size);
    *kept = (tac_kept_datum){*datum, texts};
    kept->datum.key = texts;
    kept->datum.value.text = datum->value.type == TAC_VALUE_TEXT ? texts + key_size : NULL;
    return true;
}

int tac_compare_data(const tac_datum *a, const tac_datum *b)
{
    if (a->owner != b->owner)
        return a->owner < b->owner ? -1 : 1;
    return strcmp(a->key, b->key);
}

bool tac_values_equal(const tac_value *a, const tac_value *b)
{
    if (a->type != b->type)
        return false;
    switch (a->type) {
    case TAC_VALUE_BOOLEAN:
        return a->boolean == b->boolean;
    case TAC_VALUE_NUMBER:
        return a->number == b->number;
    case TAC_VALUE_TEXT:
        return strcmp(a->text, b->text) == 0;
    default:
        return true;
    }
}
