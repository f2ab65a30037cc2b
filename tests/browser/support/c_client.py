"""Usage: python3 c_client.py LIBRARY URL

Joins in lockstep through the C library, and prints each tick with the checksum of its own world and the crate's height.
"""
import importlib
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "examples" / "python"))
tactus = importlib.import_module("tactus")

with tactus.Client(tactus.load(sys.argv[1])) as client:
    # A wrong checksum then closes the client, which would otherwise take the server's state and go on.
    client.open(sys.argv[2], mode="lockstep", name="c client", resynchronise=False)
    while notice := client.wait_for("tick"):
        height = client.frame()[client.find_body("crate")][1]
        print(notice["tick"], f"{notice['checksum']:016x}", height, flush=True)
