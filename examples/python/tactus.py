"""The shared library from Python: a whole binding, with ctypes and the `msgpack` package."""
import ctypes
import math
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char_p, c_float, c_int32, c_int64, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import msgpack  # type: ignore

ABI = 1
FLOATS_PER_POSE = 7

# Each call's result, and its arguments after the handle.
CALLS: dict[str, tuple[Any, list[Any]]] = {
    "destroy": (None, []),
    "error": (c_char_p, []),
    "open": (c_int32, [c_char_p, c_char_p, c_int32]),
    "poll": (c_int32, [c_int32, POINTER(c_void_p)]),
    "leave": (c_int32, []),
    "receipt": (c_char_p, []),
    "send": (c_int64, [c_char_p, c_int32, c_uint64, c_uint64]),
    "query": (c_int64, [c_char_p, c_int32, c_uint64]),
    "say": (c_int64, [c_int32, c_char_p, c_int32]),
    "lend": (c_int64, [c_uint64, c_int32, c_char_p]),
    "set_input": (c_int32, [c_uint64, POINTER(c_float), c_int32, c_uint32]),
    "set_interest": (c_int32, [c_char_p, c_int32]),
    "next_id": (c_uint64, []),
    "frame": (c_int32, []),
    "read_poses": (c_int32, [POINTER(c_uint64), POINTER(c_float), c_int32]),
    "read_points": (c_int32, [c_uint64, POINTER(c_float), c_int32]),
    "read_faces": (c_int32, [c_uint64, POINTER(c_uint32), c_int32]),
    "read_cells": (c_int32, [c_uint64, POINTER(c_float), c_int32]),
    "shown_tick": (c_uint64, []),
    "find_body": (c_uint64, [c_char_p]),
    "read_body": (c_int32, [c_uint64, POINTER(c_void_p)]),
    "read_data": (c_int32, [c_uint64, c_char_p, POINTER(c_void_p)]),
    "read_media": (c_int32, [POINTER(c_void_p)]),
    "read_stats": (c_int32, [POINTER(c_void_p)]),
}


class TactusError(Exception):
    pass


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(str(Path(path).resolve()))
    if library.tactus_abi() != ABI:
        raise TactusError(f"{path} has ABI {library.tactus_abi()}, not {ABI}")
    library.tactus_create.restype = c_void_p
    for name, (result, arguments) in CALLS.items():
        function = getattr(library, f"tactus_{name}")
        function.restype, function.argtypes = result, [c_void_p, *arguments]
    return library


def packed(value: object) -> tuple[bytes, int]:
    data: bytes = msgpack.packb(value)
    return data, len(data)


class Client:
    def __init__(self, library: ctypes.CDLL) -> None:
        self._library = library
        self._handle = library.tactus_create()
        if not self._handle:
            raise MemoryError

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self._library.tactus_destroy(self._handle)
        self._handle = None

    def _call(self, name: str, *arguments: object) -> int:
        if not self._handle:
            raise TactusError("the client has been destroyed")
        result: int = getattr(self._library, f"tactus_{name}")(self._handle, *arguments)
        if result < 0:
            raise TactusError(self._library.tactus_error(self._handle).decode(errors="replace"))
        return result

    def _read(self, name: str, *arguments: object) -> Any:
        place = c_void_p()
        size = self._call(name, *arguments, byref(place))
        return msgpack.unpackb(ctypes.string_at(place, size)) if size else None

    def open(self, url: str, **options: object) -> None:
        self._call("open", url.encode(), *packed(options))

    def poll(self, timeout: int = 0) -> Any:
        return self._read("poll", timeout)

    def wait_for(self, kind: str) -> Any:
        """The next notice of that type. Others are dropped."""
        while notice := self.poll(60_000):
            if notice["type"] == kind:
                return notice
            if notice["type"] == "closed":
                raise TactusError(notice.get("message", "closed"))
        raise TactusError(f"no {kind} came")

    def leave(self) -> str:
        """Waits for the goodbye, and gives the last receipt. That is empty unless the server signs."""
        self._call("leave")
        while self.poll(60_000):
            pass
        receipt: bytes = self._library.tactus_receipt(self._handle)
        return receipt.decode()

    def send(self, op: str, tick: int = 0, expires: int = 0, **fields: object) -> int:
        return self._call("send", *packed(dict(fields, op=op)), tick, expires)

    def query(self, kind: str, tick: int = 0, **fields: object) -> int:
        return self._call("query", *packed(dict(fields, type=kind)), tick)

    def say(self, to: int, message: bytes) -> int:
        return self._call("say", to, message, len(message))

    def lend(self, body: int, to: int, access: str) -> int:
        return self._call("lend", body, to, access.encode())

    def set_input(self, body: int, axes: Sequence[float], buttons: int = 0) -> None:
        self._call("set_input", body, (c_float * len(axes))(*axes), len(axes), buttons)

    def set_interest(self, **fields: object) -> None:
        self._call("set_interest", *packed(dict(fields, type="interest")))

    def next_id(self) -> int:
        return self._call("next_id")

    def frame(self) -> dict[int, list[float]]:
        """Each body's position and rotation, to draw now."""
        capacity = self._call("frame")
        ids, poses = (c_uint64 * capacity)(), (c_float * (capacity * FLOATS_PER_POSE))()
        count = self._call("read_poses", ids, poses, capacity)
        return {ids[i]: poses[i * FLOATS_PER_POSE:(i + 1) * FLOATS_PER_POSE] for i in range(count)}

    def media(self) -> Any:
        """Each medium, with flat lists of its `points`, its `faces` and the `values` of its cells."""
        media = self._read("read_media")
        for medium in media:
            parts = [("points", "read_points", c_float, medium["point_count"], 3),
                     ("faces", "read_faces", c_uint32, medium["face_count"], medium["corners"]),
                     ("values", "read_cells", c_float, math.prod(medium["cells"]), 1)]
            for key, call, kind, count, width in parts:
                numbers = (kind * (count * width))()
                self._call(call, medium["id"], numbers, count)
                medium[key] = list(numbers)
        return media

    def shown_tick(self) -> int:
        return self._call("shown_tick")

    def find_body(self, name: str) -> int:
        return self._call("find_body", name.encode())

    def body(self, body: int) -> Any:
        return self._read("read_body", body)

    def data(self, owner: int, key: str) -> Any:
        return self._read("read_data", owner, key.encode())

    def stats(self) -> Any:
        return self._read("read_stats")
