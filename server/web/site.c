#include "web/site.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* A folder past these is surely not the one that was meant. */
enum { MOST_FILES = 4096, MOST_MEBIBYTES = 256, LONGEST_NAME = 1024 };

tac_status tac_site_add(tac_site *site, const char *name, tac_buffer *bytes, tac_error *error)
{
    const tac_page page = {strdup(name), *bytes};
    if (!page.name || bytes->failed || !TAC_LIST_ADD(site->pages, page)) {
        free(page.name);
        tac_buffer_free(bytes);
        return tac_out_of_memory(error);
    }
    site->size += bytes->size;
    *bytes = (tac_buffer){0};
    return TAC_OK;
}

static tac_status fail_to_read(const char *name, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot read %q: %s", name, strerror(errno));
}

static tac_status add_file(tac_site *site, int file, size_t size, const char *name, tac_error *error)
{
    if (site->pages.count == MOST_FILES || site->size + size > (size_t)MOST_MEBIBYTES << 20)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "it holds more than %u files or %u MiB", MOST_FILES,
                        MOST_MEBIBYTES);
    tac_buffer bytes = {0};
    for (ssize_t got = 1; got > 0 && bytes.size < size && tac_buffer_reserve(&bytes, size - bytes.size);) {
        got = read(file, bytes.bytes + bytes.size, size - bytes.size);
        if (got < 0) {
            tac_status status = fail_to_read(name, error);
            tac_buffer_free(&bytes);
            return status;
        }
        bytes.size += (size_t)got;
    }
    return tac_site_add(site, name, &bytes, error);
}

static tac_status add_entries(tac_site *site, int folder, const char *prefix, tac_error *error);

static tac_status add_entry(tac_site *site, int folder, const char *entry, const char *prefix,
                            tac_error *error)
{
    char name[LONGEST_NAME];
    if (snprintf(name, sizeof name, "%s/%s", prefix, entry) >= (int)sizeof name)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "the path of %q is too long", entry);
    struct stat facts;
    if (fstatat(folder, entry, &facts, AT_SYMLINK_NOFOLLOW) != 0)
        return fail_to_read(name, error);
    if (!S_ISDIR(facts.st_mode) && !S_ISREG(facts.st_mode))
        return TAC_OK;
    int file = openat(folder, entry, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0)
        return fail_to_read(name, error);
    if (S_ISDIR(facts.st_mode))
        return add_entries(site, file, name, error);
    tac_status status = add_file(site, file, (size_t)facts.st_size, name, error);
    close(file);
    return status;
}

/* It closes the folder. */
static tac_status add_entries(tac_site *site, int folder, const char *prefix, tac_error *error)
{
    DIR *entries = fdopendir(folder);
    if (!entries) {
        tac_status status = fail_to_read(prefix, error);
        close(folder);
        return status;
    }
    tac_status status = TAC_OK;
    for (const struct dirent *entry = NULL; status == TAC_OK && (entry = readdir(entries)) != NULL;)
        if (entry->d_name[0] != '.')
            status = add_entry(site, folder, entry->d_name, prefix, error);
    closedir(entries);
    return status;
}

tac_status tac_site_add_folder(tac_site *site, const char *folder, tac_error *error)
{
    int opened = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    tac_status status = opened < 0 ? fail_to_read(folder, error) : add_entries(site, opened, "", error);
    if (status == TAC_OK && !tac_site_find(site, "/index.html", ""))
        status = tac_fail(error, TAC_ERROR_INVALID, NULL, "%q has no index.html", folder);
    if (status != TAC_OK)
        tac_error_within(error, "--viewer");
    return status;
}

const tac_page *tac_site_find(const tac_site *site, const char *name, const char *ending)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < site->pages.count; i++) {
        const tac_page *page = &site->pages.items[i];
        if (strncmp(page->name, name, length) == 0 && strcmp(page->name + length, ending) == 0)
            return page;
    }
    return NULL;
}

const char *tac_page_media_type(const tac_page *page)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".mjs", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".txt", "text/plain; charset=utf-8"},
                                           {".json", "application/json"},
                                           {".wasm", "application/wasm"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"},
                                           {".jpg", "image/jpeg"},
                                           {".webp", "image/webp"}};
    const char *ending = strrchr(page->name, '.');
    for (size_t i = 0; ending && i < sizeof types / sizeof *types; i++)
        if (strcasecmp(ending, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

void tac_site_free(tac_site *site)
{
    for (size_t i = 0; i < site->pages.count; i++) {
        free(site->pages.items[i].name);
        tac_buffer_free(&site->pages.items[i].bytes);
    }
    free(site->pages.items);
    *site = (tac_site){0};
}
