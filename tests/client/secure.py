"""Usage: secure.py LIBRARY URL CERTIFICATE: wss:// through the flat interface. The certificate's PEM is in hex."""
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples" / "python"))
import tactus

LIBRARY = tactus.load(sys.argv[1])
URL, CERTIFICATE = sys.argv[2], bytes.fromhex(sys.argv[3]).decode()


class Secure(unittest.TestCase):
    def test_it_plays_with_a_server_that_it_was_told_to_trust(self) -> None:
        with tactus.Client(LIBRARY) as client:
            client.open(URL, mode="lockstep", authorities=CERTIFICATE)
            client.wait_for("tick")
            client.say(0, bytes(200_000))
            self.assertEqual(client.wait_for("answer")["status"], "ok")

    def test_the_systems_authorities_do_not_vouch_for_it(self) -> None:
        with tactus.Client(LIBRARY) as client, self.assertRaisesRegex(tactus.TactusError, "not trusted"):
            client.open(URL)
            client.wait_for("tick")

    def test_authorities_must_be_whole_certificates(self) -> None:
        for text in ("server.pem", CERTIFICATE + CERTIFICATE[:100]):
            with tactus.Client(LIBRARY) as client, self.assertRaisesRegex(tactus.TactusError, "PEM"):
                client.open(URL, authorities=text)


unittest.main(argv=sys.argv[:1])
