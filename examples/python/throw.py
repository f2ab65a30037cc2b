"""Usage: python3 throw.py LIBRARY [URL]

Throws a ball, with prediction, and prints where each frame shows it. TACTUS_TOKEN may hold a token.
"""
import os
import sys
import time

import tactus


def throw(client: tactus.Client, url: str) -> None:
    client.open(url, mode="lockstep", predict=True, token=os.environ.get("TACTUS_TOKEN") or None)
    client.wait_for("tick")
    ball = client.next_id()
    client.send("spawn", position=[0, 20, 0], mass=1, shapes=[{"type": "sphere", "radius": 0.5}])
    client.send("apply_impulse", body=ball, impulse=[3, 5, 0])
    for frame in range(1, 31):
        time.sleep(1 / 60)
        while notice := client.poll():
            if notice["status"] != "ok":
                print(notice["type"], notice.get("message"), file=sys.stderr)
        poses = client.frame()
        if frame % 10 == 0 and ball in poses:
            print("the ball is at {:.2f}, {:.2f}, {:.2f}".format(*poses[ball]))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        with tactus.Client(tactus.load(sys.argv[1])) as player:
            throw(player, sys.argv[2] if len(sys.argv) == 3 else "udp://127.0.0.1:7777")
    except (OSError, tactus.TactusError) as error:
        sys.exit(str(error))
