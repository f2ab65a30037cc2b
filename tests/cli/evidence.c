/* verify against keys, receipts and parts, and inspect across parts, on matches that are written here. */
#include "cli/program.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tactus/internal/token.h>

#include "protocol/replay_tools.h"

enum { PARTS = 3, PART_TICKS = 10, RECEIPT_TICK = 15 };

typedef enum mischief { HONEST, OTHER_WORLD, SKIPPED_TICK, ENDS_EARLY, OTHER_ROOM } mischief;

/* Its parts are NAME0 to NAME2, and its one receipt is NAME.receipt. Mischief is done to the second part. */
typedef struct match {
    const char *name, *room;
    const char *key; /* NULL for unsigned seals */
    const char *winner;
    mischief mischief;
    uint64_t head_start; /* ms */
} match;

static void make_keys(tac_arena *arena)
{
    if (access("ours", F_OK) == 0)
        return;
    expect_exit(arena, 0, "token --new-signing-key ours");
    expect_exit(arena, 0, "token --new-signing-key theirs");
    expect_exit(arena, 0, "token --new-secret secret");
}

static void play_tick(tac_arena *arena, const match *m, tac_world *world, tac_replay_writer *writer,
                      tac_buffer *out)
{
    tac_command command = parse_command(arena, "{'op': 'set_data', 'key': 'winner', 'value': 'nobody'}");
    if (tac_world_tick(world) == 0)
        tac_replay_add_entry(writer,
                             &(tac_replay_entry){.kind = TAC_ENTRY_JOINED, .sender = 2, .text = "ada"});
    if (tac_world_tick(world) == RECEIPT_TICK - 2) {
        command.set_data.value.text = m->winner ? m->winner : "ada";
        assert_int_equal(tac_world_apply(world, &command, NULL, NULL), TAC_OK);
        tac_replay_add_entry(
            writer, &(tac_replay_entry){.kind = TAC_ENTRY_APPLIED, .sender = 2, .command = &command});
    }
    assert_int_equal(tac_world_step(world, NULL), TAC_OK);
    assert_int_equal(tac_replay_write_tick(writer, world, out, NULL), TAC_OK);
}

static void save(const char *name, const char *suffix, const void *bytes, size_t size)
{
    char path[64];
    snprintf(path, sizeof path, "%s%s", name, suffix);
    write_file(path, bytes, size);
}

/* It also leaves the second part as it stood at the receipt, just before it, and just before its seal. */
static void write_match(tac_arena *arena, match m)
{
    make_keys(arena);
    tac_signing_key key;
    assert_int_equal(tac_signing_key_load(m.key ? m.key : "ours", &key, NULL), TAC_OK);
    tac_world *world = NULL;
    assert_int_equal(tac_world_create(NULL, NULL, &world, NULL), TAC_OK);
    tac_command ball = parse_command(arena, "{'op': 'spawn', 'shapes': [{'type': 'sphere', 'radius': 1}]}");
    assert_int_equal(tac_world_apply(world, &ball, NULL, NULL), TAC_OK);
    uint8_t chain[TAC_CHAIN_SIZE];
    for (int part = 0; part < PARTS; part++) {
        mischief now = part == 1 ? m.mischief : HONEST;
        if (now == OTHER_WORLD)
            tac_world_apply(world, &ball, NULL, NULL);
        if (now == SKIPPED_TICK)
            tac_world_step(world, NULL);
        tac_buffer out = {0};
        tac_replay_writer *writer = NULL;
        assert_int_equal(tac_replay_writer_create_part(now == OTHER_ROOM ? "elsewhere" : m.room,
                                                       1000 - m.head_start + (uint64_t)part,
                                                       part > 0 ? chain : NULL, &out, &writer, NULL),
                         TAC_OK);
        tac_replay_write_keyframe(writer, world, NULL, 0, &out, NULL);
        for (int i = 0; i < PART_TICKS; i++) {
            if (tac_world_tick(world) + 1 == RECEIPT_TICK)
                save(m.name, ".short", out.bytes, out.size);
            play_tick(arena, &m, world, writer, &out);
            if (tac_world_tick(world) != RECEIPT_TICK)
                continue;
            char receipt[TAC_RECEIPT_TEXT_SIZE];
            assert_int_equal(tac_replay_write_receipt(writer, &key, &out, receipt, NULL), TAC_OK);
            save(m.name, ".receipt", receipt, strlen(receipt));
            save(m.name, ".exact", out.bytes, out.size);
        }
        if (part == 1)
            save(m.name, ".open", out.bytes, out.size);
        bool continues = part + 1 < PARTS && !(part == 0 && m.mischief == ENDS_EARLY);
        assert_int_equal(tac_replay_write_signed_seal(writer, m.key ? &key : NULL, continues, &out, NULL),
                         TAC_OK);
        size_t tail = out.size < TAC_REPLAY_TAIL_SIZE ? out.size : TAC_REPLAY_TAIL_SIZE;
        assert_int_equal(tac_replay_tail_ends_match(out.bytes + out.size - tail, tail, out.size - tail),
                         !continues);
        memcpy(chain, tac_replay_writer_chain(writer), sizeof chain);
        save(m.name, (const char[]){(char)('0' + part), 0}, out.bytes, out.size);
        tac_replay_writer_destroy(writer);
        tac_buffer_free(&out);
    }
    tac_world_destroy(world);
}

static void write_honest_match(tac_arena *arena)
{
    write_match(arena, (match){.name = "a", .room = "yard", .key = "ours"});
}

static void expect_failure(tac_arena *arena, const char *arguments, const char *mention)
{
    assert_mentions(expect_exit(arena, 1, arguments).err, mention);
}

static void a_key_takes_only_its_own_seals(void **state)
{
    write_honest_match(*state);
    write_match(*state, (match){.name = "b", .room = "yard", .key = "theirs"});
    write_match(*state, (match){.name = "plain", .room = "yard"});
    assert_mentions(expect_exit(*state, 0, "verify a0 --key ours.pub").out, ", the given key");
    assert_mentions(expect_exit(*state, 0, "verify b0").out, "could be anyone's");
    expect_exit(*state, 0, "verify a0 --key ours");
    expect_json(*state, 1, "verify a0 b0 plain0 --key ours.pub --json", "verdict",
                "['verified','wrong_key','unsigned']");
    expect_json(*state, 1, "verify a0 b0 plain0 --key ours.pub --json", "proved_tick", "[10,null,null]");
    assert_string_equal(expect_exit(*state, 1, "verify b0 --key ours.pub").out, "");

    assert_int_equal(mkdir("keys", 0700), 0);
    assert_int_equal(link("ours.pub", "keys/new") | link("theirs.pub", "keys/old"), 0);
    outcome both = run_tactus(*state, "verify a0 b0 --key keys");
    assert_int_equal(unlink("keys/new") | unlink("keys/old") | rmdir("keys"), 0);
    assert_int_equal(both.status, 0);
    assert_mentions(expect_exit(*state, 2, "verify a0 --key secret").err, "holds no Ed25519 key");
    assert_mentions(expect_exit(*state, 2, "verify a0 --key nowhere").err, "nowhere: cannot open");
}

static void a_signature_covers_the_ticks_the_room_and_whether_the_match_goes_on(void **state)
{
    write_honest_match(*state);
    static const char *const changes[][2] = {
        {"ada", "eve"}, {"yard", "dock"}, {"continues\xc3", "continues\xc2"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        tac_buffer replay = {0}, unwrapped = {0}, forged = {0};
        replay.bytes = (uint8_t *)read_file(*state, "a0", &replay.size);
        unwrap_replay(&replay, &unwrapped);
        assert_true(replace_first(&unwrapped, changes[i][0], changes[i][1]));
        wrap_replay(unwrapped.bytes, unwrapped.size, &forged);
        write_file("forged", forged.bytes, forged.size);
        expect_json(*state, 1, "verify forged --key ours.pub --json", "verdict", "['forged']");
        expect_failure(*state, "verify forged", "is forged");
        tac_buffer_free(&unwrapped);
        tac_buffer_free(&forged);
    }
}

#define WITH_RECEIPT " --key ours.pub --receipt a.receipt"

static void a_receipt_exposes_another_match_under_the_same_key(void **state)
{
    write_honest_match(*state);
    write_match(*state, (match){.name = "b", .room = "yard", .key = "ours", .winner = "eve"});
    write_match(*state, (match){.name = "c", .room = "dock", .key = "ours"});
    assert_mentions(expect_exit(*state, 0, "verify a2 a0 a1" WITH_RECEIPT).out, "prove ticks 10 to 15");
    expect_json(*state, 0, "verify a0 a1 c0 --json" WITH_RECEIPT, "held_by", "['a1']");
    expect_exit(*state, 0, "verify b0 b1 b2 --key ours.pub");
    expect_failure(*state, "verify b0 b1 b2" WITH_RECEIPT, "a.receipt: line 1: tick 15 is of another match");
    expect_failure(*state, "verify c1" WITH_RECEIPT, "no given replay is of its room \"yard\"");
    expect_failure(*state, "verify a0" WITH_RECEIPT, "stops short, at tick 10");
    expect_failure(*state, "verify a2" WITH_RECEIPT, "give the part before a2");
}

static void an_unsealed_replay_is_proved_only_up_to_its_receipt(void **state)
{
    write_honest_match(*state);
    expect_exit(*state, 0, "verify a.open");
    expect_failure(*state, "verify a.open --key ours.pub", "the key proves nothing of it");
    expect_failure(*state, "verify a.open" WITH_RECEIPT,
                   "proves ticks 10 to 15, and nothing proves the rest, up to 20");
    assert_mentions(expect_exit(*state, 0, "verify a.open --allow-unsealed" WITH_RECEIPT).out,
                    "nothing proves what came after tick 15");
    expect_json(*state, 0, "verify a.open --allow-unsealed --json" WITH_RECEIPT, "proved_tick", "[15]");
    expect_exit(*state, 0, "verify a.exact" WITH_RECEIPT);
    expect_json(*state, 1, "verify a.short --allow-unsealed --json" WITH_RECEIPT, "verdict",
                "['unsealed','missing']");
}

static void receipts_are_read_as_people_save_them_and_cannot_be_changed(void **state)
{
    write_honest_match(*state);
    char *receipt = read_file(*state, "a.receipt", NULL), text[1024];
    write_file("saved", text,
               (size_t)snprintf(text, sizeof text, "\xef\xbb\xbf%s \r\n\r\n %s", receipt, receipt));
    expect_json(*state, 0, "verify a1 --key ours.pub --json --receipt - <saved", "receipt", "[1,3]");
    write_file("saved", text, (size_t)snprintf(text, sizeof text, "%s\n%.200s", receipt, receipt));
    assert_mentions(expect_exit(*state, 2, "verify a1 --key ours.pub --receipt saved").err,
                    "saved: line 2: signature: expected 128");
    write_file("saved", "\n", 1);
    assert_mentions(expect_exit(*state, 2, "verify a1 --key ours.pub --receipt saved").err,
                    "holds no receipt");
    assert_mentions(expect_exit(*state, 2, "verify a1 --key ours.pub --receipt a1").err, "a1: ");
    assert_mentions(expect_exit(*state, 2, "verify a1 --receipt a.receipt").err, "needs --key");

    tac_signing_key key;
    assert_int_equal(tac_signing_key_load("ours", &key, NULL), TAC_OK);
    const tac_public_key signer = tac_public_half(&key);
    for (char *at = receipt; *at; at++) {
        char original = *at;
        *at = original == '1' ? '2' : '1';
        tac_receipt changed;
        assert_false(tac_receipt_read(receipt, strlen(receipt), &changed, NULL) == TAC_OK &&
                     tac_receipt_is_signed_by(&changed, &signer));
        *at = original;
    }
    strstr(receipt, " 15 ")[2] = '6';
    write_file("saved", receipt, strlen(receipt));
    expect_json(*state, 1, "verify a1 --key ours.pub --json --receipt saved", "verdict",
                "['verified','forged']");
}

static void parts_are_matched_by_their_hashes_among_other_rooms(void **state)
{
    write_honest_match(*state);
    write_match(*state, (match){.name = "c", .room = "dock"});
    const char *out = expect_exit(*state, 0, "verify a2 c1 a0 c2 a1 --threads 2").out;
    assert_mentions(out, "room yard: 3 parts follow one another, from tick 0 to 30, where the match ends\n");
    assert_mentions(out,
                    "room dock: 2 parts follow one another, from tick 10, after a part that was not given,");
    expect_json(*state, 0, "verify a2 a0 a1 --json", "previous_file", "['a1',null,'a0']");
    expect_json(*state, 0, "verify a2 a0 a1 --json", "continues", "[false,true,true]");
    write_match(*state, (match){.name = "m", .room = "yard", .mischief = ENDS_EARLY, .head_start = 9});
    assert_mentions(expect_exit(*state, 0, "verify m0 a2").out, "a2: follows a part that was not given");
    expect_failure(*state, "verify m0 a1", "a1: a part is missing, cut short or replaced");
    expect_exit(*state, 0, "verify a0 a1 a1 a.open a2");
    expect_json(*state, 1, "verify a0 a2 --json", "verdict", "['verified','unlinked']");
    expect_failure(*state, "verify a0 a.open a2", "a2: a part is missing, cut short or replaced");
}

static void a_part_must_start_where_the_last_one_ended(void **state)
{
    static const char *const causes[] = {[OTHER_WORLD] = "starts from another world",
                                         [SKIPPED_TICK] = "starts at tick 11, and that part ends at tick 10",
                                         [ENDS_EARLY] = "seal ends the match",
                                         [OTHER_ROOM] = "is of the room \"elsewhere\""};
    for (mischief kind = OTHER_WORLD; kind <= OTHER_ROOM; kind++) {
        write_match(*state, (match){.name = "m", .room = "yard", .key = "ours", .mischief = kind});
        expect_exit(*state, 0, "verify m1 --key ours.pub");
        expect_failure(*state, "verify m0 m1", causes[kind]);
        expect_failure(*state, "verify m0 m1 --threads 2", causes[kind]);
    }
    write_honest_match(*state);
    write_match(*state, (match){.name = "m", .room = "yard", .key = "ours", .mischief = OTHER_WORLD});
    expect_failure(*state, "verify a0 m1 a1", "a1: the match forks");
}

static void inspect_reads_a_match_across_its_parts(void **state)
{
    write_honest_match(*state);
    expect_json(*state, 0, "inspect a2 a1 a0 --list commands --format jsonl", "player", "['ada']");
    expect_json(*state, 0, "inspect a2 a1 a0 --list bodies --from 19 --to 21 --format jsonl", "tick",
                "[19,20,21]");
    assert_mentions(expect_exit(*state, 0, "inspect a1").err, "began in an earlier part");
    assert_mentions(expect_exit(*state, 2, "inspect a0 a2").err, "does not follow a0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(a_key_takes_only_its_own_seals),
        TEST_WITH_ARENA(a_signature_covers_the_ticks_the_room_and_whether_the_match_goes_on),
        TEST_WITH_ARENA(a_receipt_exposes_another_match_under_the_same_key),
        TEST_WITH_ARENA(an_unsealed_replay_is_proved_only_up_to_its_receipt),
        TEST_WITH_ARENA(receipts_are_read_as_people_save_them_and_cannot_be_changed),
        TEST_WITH_ARENA(parts_are_matched_by_their_hashes_among_other_rooms),
        TEST_WITH_ARENA(a_part_must_start_where_the_last_one_ended),
        TEST_WITH_ARENA(inspect_reads_a_match_across_its_parts),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
