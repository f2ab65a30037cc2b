#include "web/origins.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <strings.h>

#include <tactus/internal/errors.h>

enum { LONGEST_ENTRY = 300, ANY_PORT = -1 };

/* A Host header, or an origin. */
typedef struct site {
    char scheme[32]; /* empty for a host */
    char name[256];  /* an IPv6 address keeps its brackets */
    long port;
} site;

static const char name_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._+";

static bool take(const char **text, size_t length, char *part, size_t capacity)
{
    if (length == 0 || length >= capacity)
        return false;
    memcpy(part, *text, length);
    part[length] = '\0';
    *text += length;
    return true;
}

static size_t name_length(const char *text)
{
    if (text[0] != '[')
        return strspn(text, name_characters);
    size_t inside = strspn(text + 1, "0123456789abcdefABCDEF:.");
    return text[1 + inside] == ']' ? inside + 2 : 0;
}

static bool read_site(const char *text, bool is_origin, site *found)
{
    *found = (site){.port = ANY_PORT};
    if (is_origin) {
        if (!take(&text, strspn(text, name_characters), found->scheme, sizeof found->scheme) ||
            strncmp(text, "://", 3) != 0)
            return false;
        text += 3;
        found->port = strcasecmp(found->scheme, "https") == 0 ? 443 : 80;
    }
    if (!take(&text, name_length(text), found->name, sizeof found->name))
        return false;
    if (*text == ':') {
        char digits[6];
        text++;
        if (!take(&text, strspn(text, "0123456789"), digits, sizeof digits))
            return false;
        found->port = strtol(digits, NULL, 10);
    }
    /* An origin that is copied from a browser's address bar ends in a slash. */
    return *text == '\0' || (is_origin && strcmp(text, "/") == 0);
}

static bool is_loopback(const char *name)
{
    struct in_addr address;
    return strcasecmp(name, "localhost") == 0 || strcmp(name, "[::1]") == 0 ||
           (inet_pton(AF_INET, name, &address) == 1 && ntohl(address.s_addr) >> 24 == 127);
}

/* Takes the next entry off the front of a list. One that is too long comes out empty. */
static bool next_entry(const char **list, char entry[LONGEST_ENTRY])
{
    *list += strspn(*list, ", ");
    size_t length = strcspn(*list, ", ");
    entry[0] = '\0';
    if (!take(list, length, entry, LONGEST_ENTRY))
        *list += length;
    return length > 0;
}

/* A page from a file or a sandbox has the origin "null". */
static bool is_special(const char *entry, bool is_origin)
{
    return strcmp(entry, "*") == 0 || (is_origin && strcmp(entry, "null") == 0);
}

static bool is_allowed(const char *list, const char *value, bool is_origin)
{
    site asker, allowed;
    bool well_formed = read_site(value, is_origin, &asker);
    if (well_formed && is_loopback(asker.name))
        return true;
    char entry[LONGEST_ENTRY];
    while (list && next_entry(&list, entry)) {
        if (is_special(entry, is_origin) && (entry[0] == '*' || strcmp(entry, value) == 0))
            return true;
        if (well_formed && read_site(entry, is_origin, &allowed) &&
            strcasecmp(allowed.scheme, asker.scheme) == 0 && strcasecmp(allowed.name, asker.name) == 0 &&
            (allowed.port == ANY_PORT || allowed.port == asker.port))
            return true;
    }
    return false;
}

static tac_status keep_list(const char *list, bool is_origin, char **kept, tac_error *error)
{
    if (!list)
        return TAC_OK;
    char entry[LONGEST_ENTRY];
    site unused;
    for (const char *rest = list; next_entry(&rest, entry);)
        if (!is_special(entry, is_origin) && !read_site(entry, is_origin, &unused))
            return tac_fail(error, TAC_ERROR_INVALID, is_origin ? "--allow-origins" : "--allow-hosts",
                            "expected %s, or * alone, found %q",
                            is_origin ? "origins such as https://game.example, with no path"
                                      : "names such as game.example, with no scheme",
                            entry);
    *kept = strdup(list);
    return *kept ? TAC_OK : tac_out_of_memory(error);
}

tac_status tac_origin_rules_init(tac_origin_rules *rules, const tac_server_config *config, bool keyless,
                                 tac_error *error)
{
    *rules = (tac_origin_rules){.keyless = keyless};
    tac_status status = keep_list(config->allowed_hosts, false, &rules->hosts, error);
    return status == TAC_OK ? keep_list(config->allowed_origins, true, &rules->origins, error) : status;
}

void tac_origin_rules_free(tac_origin_rules *rules)
{
    free(rules->hosts);
    free(rules->origins);
}

/* The server's own page, under a host name that has been checked. */
static bool is_own_page(const tac_origin_rules *rules, const char *host, const char *origin)
{
    const char *scheme_end = strstr(origin, "://");
    return rules->hosts && !strchr(rules->hosts, '*') && scheme_end && strcasecmp(scheme_end + 3, host) == 0;
}

tac_status tac_origin_rules_check(const tac_origin_rules *rules, const char *host, const char *origin,
                                  tac_error *error)
{
    if ((rules->keyless || rules->hosts) && !is_allowed(rules->hosts, host, false))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL, "the host %q is not allowed (see --allow-hosts)",
                        host);
    if ((rules->keyless || rules->origins) && origin[0] && !is_allowed(rules->origins, origin, true) &&
        !is_own_page(rules, host, origin))
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "the origin %q is not allowed (see --allow-origins)", origin);
    return TAC_OK;
}
