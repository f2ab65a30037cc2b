/* The files that the web listener serves. All are read when it starts, and a request is only ever matched
 * against their names: no request reaches the disk, so none can stall the loop or name another file. */
#pragma once

#include <tactus/internal/buffer.h>
#include <tactus/internal/list.h>

typedef struct tac_page {
    char *name; /* such as "/assets/index.js" */
    tac_buffer bytes;
} tac_page;

/* Starts zeroed. */
typedef struct tac_site {
    TAC_LIST(tac_page) pages;
    size_t size;
} tac_site;

/* Leaves out links, and what has a name that starts with a dot. */
tac_status tac_site_add_folder(tac_site *site, const char *folder, tac_error *error);

/* Takes the bytes, and leaves the buffer empty. */
tac_status tac_site_add(tac_site *site, const char *name, tac_buffer *bytes, tac_error *error);

/* The page of that name with `ending` after it, or NULL. */
const tac_page *tac_site_find(const tac_site *site, const char *name, const char *ending);

/* By the end of its name. */
const char *tac_page_media_type(const tac_page *page);

void tac_site_free(tac_site *site);
