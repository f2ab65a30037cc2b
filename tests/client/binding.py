"""Usage: binding.py LIBRARY URL...: every call of the flat interface, through the example's binding."""
import ctypes
import math
import sys
import unittest
from contextlib import ExitStack
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples" / "python"))
import tactus

LIBRARY: ctypes.CDLL = tactus.load(sys.argv[1])
URLS = sys.argv[2:]
BALL = [{"type": "sphere", "radius": 0.5}]


class Binding(unittest.TestCase):
    def setUp(self) -> None:
        self.clients = ExitStack()
        self.addCleanup(self.clients.close)

    def join(self, url: str, **options: object) -> Any:
        client = self.clients.enter_context(tactus.Client(LIBRARY))
        client.open(url, **options)
        client.wait_for("tick")
        return client

    def test_each_transport_spawns_reads_and_queries(self) -> None:
        for index, url in enumerate(URLS):
            client, x = self.join(url, mode="lockstep"), 100.0 + 10 * index
            name, ball = f"blå {index}", client.next_id()
            client.send("spawn", name=name, position=[x, 50, 0], gravity_scale=0, shapes=BALL)
            self.assertEqual(client.wait_for("answer")["id"], ball)
            sequence = client.send("set_data", body=ball, key="score", value=2.5)
            self.assertEqual(client.wait_for("answer")["sequence"], sequence)
            client.set_input(ball, [0.5, -1])
            client.wait_for("tick")
            self.assertEqual((client.find_body(name), client.data(ball, "score")), (ball, 2.5))
            self.assertEqual((client.body(ball)["type"], client.body(ball)["shapes"]), ("dynamic", BALL))
            self.assertEqual(client.frame()[ball], [x, 50, 0, 0, 0, 0, 1])
            self.assertGreater(client.shown_tick(), 0)
            echo = client.query("ray", origin=[x, 60, 0], direction=[0, -1, 0], max_distance=20)
            results = client.wait_for("results")
            self.assertEqual((results["echo"], results["result"]["hits"][0]["body"]), (echo, ball))
            self.assertAlmostEqual(results["result"]["hits"][0]["distance"], 9.5, places=4)

    def test_a_tumbling_pile_stays_in_lockstep_and_messages_cross_transports(self) -> None:
        player, backend = self.join(URLS[1], mode="lockstep", predict=True), self.join(URLS[0], role="backend")
        crate = [{"type": "box", "half_extents": [0.3, 0.2, 0.4]}]
        for level in range(12):
            player.send("spawn", position=[15 + level / 20, 0.5 + level / 2, 15], shapes=crate)
        for _ in range(60):
            player.wait_for("tick")
            player.frame()
        self.assertEqual(player.stats()["desyncs"], 0)
        player.say(0, b"\x00ready")
        self.assertEqual(backend.wait_for("message")["bytes"], b"\x00ready")
        backend.send("spawn", position=[0, 40, 0], shapes=BALL)
        cart = backend.wait_for("answer")["id"]
        backend.lend(cart, 0, "input")
        lent = player.wait_for("lent")
        self.assertEqual((lent["id"], lent["access"]), (cart, "input"))

    def test_leaving_brings_a_receipt_over_each_transport(self) -> None:
        for url in URLS:
            client = self.join(url)
            seen = client.wait_for("tick")["tick"]
            tag, room, tick, *_ = client.leave().split()
            self.assertEqual((tag, room), ("tactus-receipt-1", "default"))
            self.assertGreater(int(tick), seen)

    def test_snapshots_leave_out_what_is_of_no_interest(self) -> None:
        client = self.join(URLS[1], position_bits=8)
        client.send("spawn", name="far", position=[500, 50, 0], gravity_scale=0, shapes=BALL)
        client.wait_for("answer")
        while not client.find_body("far"):
            client.wait_for("tick")
        everything = len(client.frame())
        client.set_interest(centre=[500, 50, 0], radius=5)
        for _ in range(600):
            client.wait_for("tick")
            if len(client.frame()) < everything / 2:
                return
        self.fail("the arena is still shown")

    def test_both_modes_read_a_ropes_points_and_faces_and_the_cells_of_waves(self) -> None:
        for mode, x in [("lockstep", 700), ("snapshots", 710)]:
            client, rope = self.join(URLS[0], mode=mode), f"rope for {mode}"
            client.send("spawn_rope", name=rope, position=[x, 50, 0], length=2, spacing=1, pinned=[0, 1, 2])
            client.send("spawn_waves", name=mode, position=[x, 60, 0], size=[4, 4], spacing=1, depth=1.5)
            while mode not in (media := {medium["name"]: medium for medium in client.media()}):
                client.wait_for("tick")
            self.assertEqual((media[rope]["type"], media[rope]["faces"]), ("rope", [0, 1, 1, 2]))
            self.assertEqual([round(part, 3) for part in media[rope]["points"]], [x, 50, 0, x + 1, 50, 0, x + 2, 50, 0])
            self.assertEqual(media[mode]["values"], [1.5] * 16)

    def test_mistakes_name_their_cause(self) -> None:
        client = self.clients.enter_context(tactus.Client(LIBRARY))
        self.assertRaisesRegex(tactus.TactusError, "not been opened", client.poll)
        self.assertRaisesRegex(tactus.TactusError, 'did you mean "mode"', client.open, URLS[0], mod="lockstep")
        client.open(URLS[0], room="nowhere")
        self.assertIn("nowhere", client.wait_for("closed")["message"])
        client = self.join(URLS[0])
        self.assertRaisesRegex(tactus.TactusError, "radius", client.send, "spawn", shapes=[{"type": "sphere"}])
        self.assertRaisesRegex(tactus.TactusError, "from -1 to 1", client.set_input, 1, [math.nan])
        self.assertRaisesRegex(tactus.TactusError, "eight axes", client.set_input, 1, [0] * 9)
        self.assertRaisesRegex(tactus.TactusError, "no body", client.body, 2**40)


unittest.main(argv=sys.argv[:1])
