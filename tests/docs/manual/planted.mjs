// Mistakes that the checks must find. Each is a page, how its block is checked if not by its language, and the fault.
import { feeds, printedBy, run, takenBy } from "./shell_blocks.mjs";
import { excerptOf } from "./source_blocks.mjs";

const block = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;

export const PLANTED = [
  ["[a](nowhere.md)", undefined, /leads nowhere/],
  ["[a](cli.md#nowhere)", undefined, /no heading/],
  ["`engine/nowhere.c`", undefined, /there is no engine/],
  ["`build/release/bin/tactus_nowhere`", undefined, /there is no build/],
  ["`--max-nothing`", undefined, /nothing takes/],
  ["`tactus run SCENE --seconds 3`", undefined, /takes no --seconds/],
  ["`tactus bots URL --mode rollback`", undefined, /cannot be rollback/],
  ["| `--max-rooms` | 1023 | Rooms |", undefined, /not 1023/],
  ["`tac_world_stop`", undefined, /no tac_world_stop/],
  ["`half_extent_list`", undefined, /no half_extent_list/],
  ["`npm pack clients/web`", undefined, /npm needs/],
  [block("sh", "tactus --version"), undefined, /not declared/],
  [block("sh", "tactus run nowhere.json --ticks 1"), run(), /status 2/],
  [block("sh", "tactus serve # prints tcp://127.0.0.1:7776"), run(), /does not print/],
  [block("sh", "tactus serve\ncurl 127.0.0.1:7779/nowhere"), run(), /status 22/],
  [block("sh", "tactus serve\n# Ctrl-C\ntactus ping tcp://127.0.0.1:7777"), run(), /at or after: tactus ping/],
  [block("sh", "bench/run --fast"), run(), /takes no --fast/],
  [block("sh", "cmake --preset debug"), run(), /no preset/],
  [block("sh", "docker run tactus --secure"), run(), /image refuses/],
  [block("sh", "helm install tactus deploy/helm/tactus --set image.name=x"), run(), /chart has no/],
  [block("text", "tactus 0.0.0"), printedBy("tactus --version"), /nothing prints/],
  [block("json", '{"max-rooms": 1}'), feeds("tactus serve --config block --print-settings"), /unknown setting/],
  [block("json", '{"op": "apply_impulse", "body": "crate", "impluse": [1, 0, 0]}'), undefined, /impluse/],
  [block("json", '{"op": "spawn", "name": "a", "type": "static", "shapes": [{"type": "plane"}]}\n{"op": "apply_impulse", "body": "a", "impulse": [1, 0, 0]}'), undefined, /static/],
  [block("c", "tac_world_step(world);"), undefined, /too few arguments/],
  [block("ts", 'import { connect } from "@tactus/client";\n(await connect("")).send({ op: "spawm" });'), undefined, /spawm/],
  [block("js", "1"), takenBy("tests/wire/plain_client.mjs"), /does not read/],
  [block("cmake", "find_package(tactus 0.0)"), excerptOf("examples/CMakeLists.txt"), /lacks/],
];
