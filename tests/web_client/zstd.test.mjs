// What the package's zstd takes. No file may make it reserve a window of more than 8 MiB.
import assert from "node:assert/strict";
import { test } from "node:test";

import { seamImports } from "../../clients/web/dist/engine/seams.js";

const head = (window) => [0x28, 0xb5, 0x2f, 0xfd, 0, window];
const block = (isLast) => [(20 << 3) | Number(isLast), 0, 0, ...Array(20).fill(7)];

/** How many bytes each piece gives, or -1. */
function decompress(...pieces) {
  const memory = new Uint8Array(256);
  const host = seamImports(() => memory);
  return pieces.map((piece) => (memory.set(piece), host.decompress(1, 0, piece.length, 1000)));
}

test("only one frame is read, and its window is bounded", () => {
  assert.deepEqual(decompress([...head(13 << 3), ...block(false)], block(false), block(true)), [20, 20, 20]);
  assert.deepEqual(decompress([...head((13 << 3) | 1), ...block(false)]), [-1]);
  assert.deepEqual(decompress([...head(0), ...block(true), ...head(17 << 3), ...block(false)]), [-1]);
  assert.deepEqual(decompress([...head(0), ...block(true)], [...head(17 << 3), ...block(false)]), [20, -1]);
  assert.deepEqual(decompress([0x50, 0x2a, 0x4d, 0x18, 0, 0, 0, 0, ...head(17 << 3), ...block(false)]), [-1]);
  assert.deepEqual(decompress(head(0).slice(0, 5)), [-1]);
});
