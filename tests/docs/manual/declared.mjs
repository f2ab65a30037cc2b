// How each block of the manual is checked, by the page and heading that it is under. A list is for several blocks
// under one heading. A block that is not here is checked as BY_LANGUAGE says, and fails if that has nothing for it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { parse } from "yaml";

import { parsePage } from "./pages.mjs";
import { build, files, read } from "./repository.mjs";
import { feeds, notation, printedBy, run, takenBy, transcript } from "./shell_blocks.mjs";
import { compiled, configured, excerptOf, linked, played, typed } from "./source_blocks.mjs";

export const BY_LANGUAGE = { json: played, c: compiled, ts: typed() };

/** What a page puts in backticks that rightly does not exist, or is another project's. */
export const IMAGINED = {
  "docs/cli.md": ["--flag value", "--flag=value"],
  "docs/client.md": ["SSL_CERT_FILE", "SSL_CERT_DIR"],
  "docs/docker.md": ["--health-cmd", "--build-context viewer=DIR"],
  "docs/evidence.md": ["tactus-seal-1 ROOM LAST_TICK CHAIN ends"],
  "docs/import.md": ["ob_chair_wood.obj"],
  "docs/operating.md": ["TACTUS_MAX_ROOM", "TACTUS_RECORD_DIRECTORY"],
  "docs/packages.md": ["tactus::engine_shared"],
  "docs/queries.md": ["World.castRayAndGetNormal"],
  "docs/ragdolls.md": ["guard/head", "upper_arm"],
  "docs/snapshot-media.md": ["point_bits", "cell_bits"],
};

const blockOf = (page, index) => parsePage(page, read(page)).blocks[index].text;
const withScene = { files: { "scene.json": blockOf("docs/scenes.md", 0) } };

const SERVE = "tactus serve --record replays";
const ROOM = `${SERVE}\nroom=http://127.0.0.1:7779/v1/rooms/match-1`;
const SPAWN = `curl $room/commands -d '{"command": {"op": "spawn", "name": "ball", "position": [0, 20, 0], "shapes": [{"type": "sphere", "radius": 0.5}]}}'`;
const SIGNED_MATCH = `tactus token --new-signing-key signing.pem
  ${SERVE} --signing-key signing.pem
  tactus bots tcp://127.0.0.1:7777 --count 1 --seconds 1 --receipts ada.receipt
  # Ctrl-C`;
const MODELS = 'node "$HELPERS/make_models.mjs"';
const hasAssimp = /^assimp_FOUND:INTERNAL=1$/m.test(readFileSync(`${build}/CMakeCache.txt`, "utf8"));
const withAssimp = (check) => (hasAssimp ? check : () => "not run: this build has no Assimp");
const ALLOCATION = {
  status: { address: "127.0.0.1", addresses: [{ type: "PodIP", address: "127.0.0.1" }], ports: [{ name: "udp", port: 7777 }] },
};

const sent = feeds('tactus serve\nnode "$HELPERS/send_messages.mjs" ws://127.0.0.1:7778 block');
const inNode = (before, after, { given = "", then = "" } = {}) =>
  feeds(`${given}\nnode block.mjs >printed\n${then}`, { name: "block.mjs", before: `import assert from "node:assert/strict";\n${before}`, after });

function prometheus({ text }) {
  const { rule_files: [rules], scrape_configs: [{ static_configs: [{ targets }] }] } = parse(text);
  assert.ok(files.includes(`deploy/prometheus/${rules}`));
  return run()({ text: `tactus serve\ncurl ${targets[0]}/metrics | grep tactus_ready` }).then(() => "not run: it needs Prometheus; its target is scraped");
}

function foundAsInExample({ text }) {
  const [start] = /^find_package\(\S+ \S+ REQUIRED/.exec(text);
  assert.ok(read("examples/CMakeLists.txt").includes(start), `examples/CMakeLists.txt lacks ${start}`);
  return "not run: scripts/check-install builds a project that asks for the same version";
}

export const DECLARED = {
  "README.md": [run(), run(), played],

  "docs/api.md": run({ then: "tactus verify match-1-*.replay" }),
  "docs/api.md#errors": printedBy(`${ROOM}\nexits 22 curl -X PUT $room -d '{"scene": {"commands": [{"op": "spawn", "mass": -1}]}}'`, { figures: true }),
  "docs/api.md#commands": printedBy(`${ROOM}\ncurl -X PUT $room\n${SPAWN}`, { figures: true }),
  "docs/api.md#state": run({ given: `${ROOM}\ncurl -X PUT $room`, then: "curl $room | grep paused" }),
  "docs/api.md#events": printedBy(
    `${ROOM}
    curl -X PUT $room -d '{"paused": true, "scene": {"commands": [{"op": "spawn", "name": "goal", "type": "static", "position": [0, 20, 0], "shapes": [{"type": "sphere", "radius": 2, "trigger": true}]}]}}'
    curl -N $room/events -o stream & listener=$!
    until grep -qs ready stream; do sleep 0.05; done
    ${SPAWN}
    curl $room/step -d '{"tick": 2}'
    curl -X DELETE $room
    wait $listener; cat stream`,
    { figures: true },
  ),
  "docs/architecture.md": notation,
  "docs/bindings.md": run({
    given: 'mkdir -p build/package/linux; cp "$BUILD/lib/libtactus.so" build/package/linux',
  }),
  "docs/cli.md#run": [run(withScene), printedBy("tactus run scene.json --ticks 100 --json", { ...withScene, figures: true })],
  "docs/cli.md#verify": run({ given: SIGNED_MATCH }),
  "docs/cli.md#inspect": run({
    given: `${ROOM}
      curl -X PUT $room -d '{"paused": true, "scene": {"commands": [{"op": "spawn", "shapes": [{"type": "sphere", "radius": 1}]}]}}'
      node "$HELPERS/join.mjs" ws://127.0.0.1:7778 match-1 ada http://127.0.0.1:7779
      curl $room/replays/latest -o match.replay`,
    then: "tactus run scene.json --ticks 1\ngrep ^660, bodies.csv",
  }),
  "docs/cli.md#diff": transcript({
    ...withScene,
    status: 1,
    figures: true,
    given: `tactus run scene.json --ticks 130 --record pushed.replay
      sed 's/"impulse": .60/"impulse": [0/' scene.json | tactus run - --ticks 130 --record calm.replay`,
  }),
  "docs/client.md": run(),
  "docs/collision.md#fast-bodies": run(),
  "docs/development.md#without-the-scripts": run(),
  "docs/development.md#when-a-pin-changes": run(),
  "docs/development.md#testing-the-manual": run(),
  "docs/development.md#fuzzing": run(),
  "docs/docker.md": run(),
  "docs/docker.md#scenes-and-replays": run(),
  "docs/embedding.md": configured,
  "docs/extending.md#an-op": [excerptOf("engine/control/input_ops.h"), excerptOf("engine/control/input.c")],
  "docs/extending.md#state": [excerptOf("engine/control/input.h"), excerptOf("engine/control/input.c")],
  "docs/events.md": run(),
  "docs/evidence.md": run(),
  "docs/evidence.md#what-is-signed": inNode(
    `import { readFileSync } from "node:fs";
    const receipt = readFileSync("ada.receipt", "utf8").trim(), publicKeyPem = readFileSync("signing.pem.pub");`,
    "assert.equal(isGenuine, true);",
    { given: SIGNED_MATCH },
  ),
  "docs/geometry.md#measuring": run(),
  "docs/import.md": withAssimp(run({ given: MODELS, then: "for scene in level duck hills; do tactus run $scene.json --ticks 1; done" })),
  "docs/import.md#soft-bodies": withAssimp(printedBy(`${MODELS}\nexits 2 tactus import sheet.obj --as soft_body`)),
  "docs/kubernetes.md#deploying": run(),
  "docs/kubernetes.md#starting-a-match": run({
    files: { "place.json": JSON.stringify(ALLOCATION) },
    given: `${blockOf("docs/kubernetes.md", 0).replace(/^(docker|kubectl|helm) .*/gm, "")}
      tactus serve --backend-key-file backend-key --token-keys signer.pub --no-default-room`,
    then: "tactus bots udp://127.0.0.1:7777 --room match-7 --token-key signer --count 1 --seconds 1",
  }),
  "docs/monitoring.md": run({ given: "tactus serve" }),
  "docs/monitoring.md#prometheus-and-grafana": prometheus,
  "docs/operating.md#settings": [
    feeds("tactus serve --config block --print-settings"),
    printedBy(`echo '{"max-rooms": 1}' >tactus.json
      exits 2 tactus serve --config tactus.json
      exits 2 env TACTUS_MAX_ROOMS=0 tactus serve`),
  ],
  "docs/operating.md#the-log": printedBy(
    `tactus serve --log-format json
    curl -X PUT 127.0.0.1:7779/v1/rooms/match-7
    tactus bots tcp://127.0.0.1:7777 --room match-7 --count 1 --seconds 1`,
    { figures: true },
  ),
  "docs/packages.md#the-libraries": [foundAsInExample, configured],
  "docs/performance.md": run(),
  "docs/protocol.md#a-whole-client": takenBy("tests/wire/plain_client.mjs"),
  "docs/protocol.md#input": sent,
  "docs/protocol.md#query": sent,
  "docs/queries.md#in-a-scene": [played, run()],
  "docs/replays.md#format-1": notation,
  "docs/rooms.md#what-a-replay-keeps-of-a-room": notation,
  "docs/scenes.md#errors-and-warnings": printedBy(
    `echo '{"commands": [{"op": "spawn", "shapes": [{"type": "sphere", "raduis": 1}]}]}' >arena.json
    exits 2 tactus run arena.json --ticks 0
    echo '{"commands": [{},]}' >arena.json
    exits 2 tactus run arena.json --ticks 0`,
    { figures: true },
  ),
  "docs/server.md": run(),
  "docs/server.md#tactus-serve-scene": printedBy("tactus serve --ticks 5", { figures: true }),
  "docs/server.md#game-rules-as-hooks": linked(["server", "protocol", "engine"], `./example & servers+=($!)
    until tactus ping tcp://127.0.0.1:7777; do kill -0 $!; sleep 0.05; done`),
  "docs/sizing.md#one-core": run(),
  "docs/snapshot-coding.md": takenBy("tests/snapshot/clients.mjs"),
  "docs/snapshot-media.md#the-bytes": inNode(
    "const w = [1, 1, 1, 5], base = [10, 20, 30], older = [8, 20], across = 1, along = 1, neighbours = 1, lead = 16, usesBase = true;",
    "assert.deepEqual(w, [13, 22, 33, 41]);",
  ),
  "docs/snapshots.md#interest": sent,
  "docs/snapshots.md#the-view-checksum": inNode(
    `const page = ${JSON.stringify(read("docs/snapshots.md").replaceAll("−", "-").replace(/\s+/g, " "))};`,
    `const examples = [...page.matchAll(/the words ([-\\d, ]+) and the hash (\\d+)/g)];
    assert.equal(examples.length, 2);
    for (const [, words, sum] of examples) assert.equal(hash(words.split(",").map(Number)), Number(sum));`,
  ),
  "docs/tokens.md": [
    run({ then: "tactus bots udp://127.0.0.1:7777 --token-key signer --count 1 --seconds 1" }),
    inNode("", "console.log(token);", {
      given: "tactus token --new-signing-key signer\ntactus token --new-identity identity",
      then: `tactus serve --token-keys signer.pub --identity identity --spent-tokens spent
        TACTUS_TOKEN=$(cat printed) python3 examples/python/throw.py "$BUILD/lib/libtactus.so" udp://127.0.0.1:7777`,
    }),
  ],
  "docs/tutorial.md": takenBy("tests/browser/tutorial.test.mjs"),
  "docs/udp.md#the-handshake": notation,
  "docs/udp.md#test-vectors": takenBy("tests/link/CMakeLists.txt"),
  "docs/viewer.md": run({ given: "mkdir replays\ntactus run examples/scenes/goal.json --ticks 1 --record replays/match.replay" }),
  "docs/web.md": typed("declare function draw(...parts: unknown[]): void;"),
};

/**
 * Whole commands that stand in a page's sentences or tables, by how they start, and what is run around each, in
 * which `$COMMAND` stands for it. SCENE is a scene file.
 */
export const IN_SENTENCES = [
  ["README.md", "tactus run SCENE", "$COMMAND"],
  ["README.md", "tactus serve SCENE", "$COMMAND"],
  ["docs/docker.md", "tactus ping", "tactus serve\n$COMMAND --timeout 60000"],
  ["docs/evidence.md", "openssl genpkey", "$COMMAND >key.pem\ntactus serve --record replays --signing-key key.pem"],
  ["docs/evidence.md", "openssl pkey", "tactus token --new-signing-key FILE\n$COMMAND >public\n[[ $(cat public) == $(cat FILE.pub) ]]"],
  ["docs/scenes.md", "tactus run SCENE", "$COMMAND"],
  ["docs/tokens.md", "openssl genpkey", "$COMMAND >key.pem\ntactus token --key-file key.pem"],
  ["docs/tutorial.md", "tactus view", "mkdir replays\ntactus run SCENE --ticks 1 --record replays/a.replay\n$COMMAND"],
  ["examples/scenes/README.md", "tactus run SCENE", "$COMMAND"],
  ["examples/scenes/README.md", "tactus serve SCENE", "$COMMAND"],
];

/** Pages whose one declaration is for all their blocks. */
export const WHOLE_PAGES = ["docs/snapshot-coding.md", "docs/tutorial.md"];
