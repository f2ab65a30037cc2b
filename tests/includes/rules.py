"""Plants each kind of wrong include in a small tree, and holds the architecture page to the script's layers."""
import runpy
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = ROOT / "scripts/check-includes"
HEADERS = """engine/include/tactus/world.h engine/base/array.h engine/state/world.h engine/state/objects.h
    engine/waves/waves.h protocol/include/tactus/session.h protocol/wire/table.h protocol/session/session.h
    protocol/snapshot/send/feed.h server/include/tactus/server.h server/hub/hub.h server/cli/serve/serve.h
    clients/c/include/tactus/client.h tests/support/testing.h""".split()

# A file, what it includes, and what the script must say of that.
WRONG = [
    ("engine/state/a.c", "<tactus/session.h>", "engine may not use"),
    ("protocol/wire/a.c", "<tactus/server.h>", "protocol may not use"),
    ("clients/c/a.c", "<tactus/server.h>", "clients/c may not use"),
    ("server/hub/a.c", "<tactus/client.h>", "server may not use"),
    ("server/hub/a.c", '"cli/serve/serve.h"', "server may not use"),
    ("engine/state/a.c", '"tests/support/testing.h"', "engine may not use"),
    ("protocol/wire/a.c", '"state/world.h"', "private to engine"),
    ("server/hub/a.c", "<wire/table.h>", "private to protocol"),
    ("server/cli/a.c", '"hub/hub.h"', "private to server"),
    ("protocol/wire/a.c", '"../../engine/state/world.h"', "by its path"),
    ("engine/state/a.c", '"../base/array.h"', "by its path"),
    ("engine/state/a.c", '"/usr/include/stdio.h"', "by its path"),
    ("engine/include/tactus/a.h", '"base/array.h"', "a public header may not"),
    ("engine/collision/narrow/a.c", '"state/world.h"', "higher layer"),
    ("engine/state/a.c", '"waves/waves.h"', "higher layer"),
    ("protocol/snapshot/a.c", '"send/feed.h"', "higher layer"),
    ("server/room/a.c", '"hub/hub.h"', "higher layer"),
    ("engine/fluids/a.c", '"waves/waves.h"', "another part"),
    ("server/cli/run/a.c", '"serve/serve.h"', "another part"),
    ("engine/magnets/a.c", "<stdint.h>", "is in no layer"),
    ("server/cli/magnets/a.c", "<stdint.h>", "is in no layer"),
]
RIGHT = [
    ("server/hub/a.c", "<tactus/world.h>"),
    ("engine/collision/narrow/a.c", '"state/objects.h"'),
    ("engine/dynamics/a.c", '"state/world.h"'),
    ("engine/state/kinds.c", '"waves/waves.h"'),
    ("server/cli/a.c", '"serve/serve.h"'),
]


def judge(source: str, included: str) -> set[tuple[int, str]]:
    """The status and messages, both when the script finds the file and when it is named."""
    with tempfile.TemporaryDirectory() as name:
        top = Path(name).resolve()
        for path in [*HEADERS, source]:
            (top / path).parent.mkdir(parents=True, exist_ok=True)
            (top / path).write_text(f"  #  include {included}\n" if path == source else "")
        ways: list[list[str]] = [[], [source, str(top / source)]]
        runs = [subprocess.run([sys.executable, SCRIPT, *way], cwd=top, capture_output=True, text=True) for way in ways]
        return {(run.returncode, run.stderr) for run in runs}


class IncludeRules(unittest.TestCase):
    def test_each_wrong_include_fails_with_its_place_and_reason(self) -> None:
        for source, included, reason in WRONG:
            with self.subTest(f"{source}: {included}"):
                [(status, message)] = judge(source, included)
                self.assertEqual(status, 1)
                self.assertTrue(message.startswith(f"{source}:"), message)
                self.assertIn(reason, message)

    def test_each_right_include_passes(self) -> None:
        for source, included in RIGHT:
            with self.subTest(f"{source}: {included}"):
                self.assertEqual(judge(source, included), {(0, "")})

    def test_the_architecture_page_states_what_is_checked(self) -> None:
        rules = runpy.run_path(str(SCRIPT))
        page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").replace("`", "")
        rows = [f"| {name} | {', '.join(used)} |".replace("  ", " ") for name, used in rules["MAY_USE"].items()]
        rows += [f"| {name} | {' < '.join(layers)} |" for name, layers in rules["LAYERS"].items()]
        for text in [*rows, *rules["LISTS"]]:
            self.assertTrue(text.replace("< . |", "< the files at its top |") in page, f"the page lacks: {text}")


if __name__ == "__main__":
    unittest.main()
