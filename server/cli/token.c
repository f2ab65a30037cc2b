/* tactus token: makes keys and tokens, and checks tokens. */
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "common/network.h"
#include "common/token_request.h"
#include "subcommands.h"

typedef struct token_options {
    const char *key_file, *key_id, *room, *player, *grants, *audience, *identity, *check;
    uint64_t seconds;
    const char *new_secret, *new_signing_key, *new_identity;
} token_options;

#define AT(member) offsetof(token_options, member)

/* clang-format off */
static const cli_flag flags[] = {
    {"--key-file", "PATH", CLI_TEXT, AT(key_file), .help = "The key to sign or check with: a secret, PEM or JWK."},
    {"--key-id", "ID", CLI_TEXT, AT(key_id), .help = "The header's \"kid\", which also picks one of several keys."},
    {"--room", "NAME", CLI_TEXT, AT(room), .help = "The room that it opens, or * for any."},
    {"--player", "NAME", CLI_TEXT, AT(player), .help = "The player's name in the log and the replay."},
    {"--seconds", "N", CLI_COUNT, AT(seconds), .min = 1, .max = UINT32_MAX, .help = "How soon it must be used."},
    {"--grants", "JSON", CLI_TEXT, AT(grants), .help = "The role and bounds, as an object."},
    {"--audience", "NAME", CLI_TEXT, AT(audience), .help = "For a server with --token-audience."},
    {"--identity", "FILE", CLI_TEXT, AT(identity),
     .help = "The server's identity, public or private. A UDP client sends the token to no other."},
    {"--check", "FILE", CLI_TEXT, AT(check), .help = "Check the token in this file, or - for standard input."},
    {"--new-secret", "FILE", CLI_TEXT, AT(new_secret), .help = "Write a new secret, for HS256."},
    {"--new-signing-key", "FILE", CLI_TEXT, AT(new_signing_key),
     .help = "Write a new Ed25519 key, for EdDSA or serve --signing-key, and its public half to FILE.pub."},
    {"--new-identity", "FILE", CLI_TEXT, AT(new_identity),
     .help = "Write a new identity for a server, and its public half to FILE.pub."},
};
/* clang-format on */

/* It never replaces a file, which may be the only copy of a key. */
static cli_exit write_new_file(const char *path, const tac_buffer *text, mode_t mode)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (descriptor < 0)
        return cli_fail_errno(path, "cannot create");
    bool whole = write(descriptor, text->bytes, text->size) == (ssize_t)text->size;
    if (close(descriptor) == 0 && whole)
        return CLI_SUCCESS;
    cli_exit status = cli_fail_errno(path, "cannot write");
    unlink(path);
    return status;
}

static cli_exit make_key(tac_key_kind kind, const char *path)
{
    tac_buffer private_half = {0}, public_half = {0};
    tac_error error;
    char public_path[PATH_MAX + sizeof ".pub"];
    snprintf(public_path, sizeof public_path, "%s.pub", path);
    cli_exit status = tac_key_generate(kind, &private_half, &public_half, &error) == TAC_OK
                          ? write_new_file(path, &private_half, 0600)
                          : cli_fail(path, &error);
    if (status == CLI_SUCCESS && public_half.size > 0) {
        status = write_new_file(public_path, &public_half, 0644);
        if (status != CLI_SUCCESS)
            unlink(path);
    }
    tac_buffer_free(&private_half);
    tac_buffer_free(&public_half);
    return status;
}

static cli_exit check_token(const token_options *options, const tac_keyring *ring)
{
    cli_key token;
    if (cli_read_key(options->check, NULL, &token) != CLI_SUCCESS)
        return CLI_BAD_INPUT;
    tac_claims claims = tac_claims_default();
    tac_error error;
    uint64_t date = (uint64_t)time(NULL);
    if (tac_token_open(ring, token.text, options->audience, &claims, &error) != TAC_OK ||
        tac_claims_check_date(&claims, date, TAC_TOKEN_LEEWAY, &error) != TAC_OK) {
        cli_fail("tactus token", &error);
        return CLI_CHECK_FAILED;
    }
    tac_fail(&error, TAC_OK, NULL, "valid for %U s: %s %q in the room %q", claims.expires - date,
             tac_role_name(claims.role), claims.player, claims.room);
    puts(error.message);
    return CLI_SUCCESS;
}

static cli_exit sign_token(const token_options *options, const tac_keyring *ring)
{
    cli_token_request request = {.ring = ring,
                                 .key_id = options->key_id,
                                 .room = options->room,
                                 .player = options->player,
                                 .grants = options->grants,
                                 .audience = options->audience,
                                 .seconds = options->seconds};
    char server_key[TAC_SERVER_KEY_TEXT_SIZE];
    tac_error error;
    tac_buffer token = {0};
    tac_status status = TAC_OK;
    if (options->identity) {
        status = tac_server_key_load(options->identity, server_key, &error);
        request.server_key = server_key;
    }
    if (status == TAC_OK)
        status = cli_make_token(&request, &token, &error);
    if (status == TAC_OK)
        puts((const char *)token.bytes);
    tac_buffer_free(&token);
    return status == TAC_OK ? CLI_SUCCESS : cli_fail("tactus token", &error);
}

static cli_exit token_main(const cli_subcommand *self, int count, char **words)
{
    token_options options = {.room = TAC_DEFAULT_ROOM, .seconds = 300};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    tac_error error;
    if (!!options.key_file + !!options.new_secret + !!options.new_signing_key + !!options.new_identity != 1) {
        tac_fail(&error, TAC_ERROR_INVALID, NULL,
                 "give one of --key-file, --new-secret, --new-signing-key and --new-identity");
        return cli_fail_usage(self, &error);
    }
    if (options.new_secret)
        return make_key(TAC_KEY_KIND_SECRET, options.new_secret);
    if (options.new_signing_key)
        return make_key(TAC_KEY_KIND_ED25519, options.new_signing_key);
    if (options.new_identity)
        return make_key(TAC_KEY_KIND_X25519, options.new_identity);

    tac_keyring *ring = NULL;
    if (tac_keyring_load(options.key_file, &ring, &error) != TAC_OK)
        return cli_fail("tactus token", &error);
    cli_exit status = options.check ? check_token(&options, ring) : sign_token(&options, ring);
    tac_keyring_destroy(ring);
    return status;
}

const cli_subcommand cli_token = {
    .name = "token",
    .operands = "",
    .summary = "Prints a signed token that lets one client in, checks one, or makes a key.",
    .details = "Examples:\n"
               "  tactus token --new-secret secret.txt\n"
               "  tactus token --key-file secret.txt --player ada --grants '{\"max_impulse\": 50}'\n"
               "  tactus token --key-file secret.txt --check token.txt\n"
               "\n"
               "Exit status: 0 success; 1 the checked token is not valid; 2 bad usage, or a bad key.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = token_main,
};
