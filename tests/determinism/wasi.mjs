/**
 * Runs a program that needs no more of WASI than its arguments and its output. It uses nothing from outside
 * itself, so that a page can be given its source.
 */
export async function runProgram({ base64, words }) {
  const ENOSYS = 52;
  const texts = words.map((word) => new TextEncoder().encode(`${word}\0`));
  const output = ["", "", ""];
  const exit = new Error("exit");
  let status = 0;
  const view = () => new DataView(instance.exports.memory.buffer);
  const calls = {
    args_sizes_get(count, size) {
      view().setUint32(count, texts.length, true);
      view().setUint32(size, texts.reduce((sum, text) => sum + text.length, 0), true);
      return 0;
    },
    args_get(pointers, start) {
      texts.reduce((at, text, i) => {
        view().setUint32(pointers + 4 * i, at, true);
        new Uint8Array(view().buffer).set(text, at);
        return at + text.length;
      }, start);
      return 0;
    },
    fd_write(file, pieces, count, written) {
      let total = 0;
      for (let at = pieces; at < pieces + 8 * count; at += 8) {
        const piece = new Uint8Array(view().buffer, view().getUint32(at, true), view().getUint32(at + 4, true));
        output[file] += new TextDecoder().decode(piece);
        total += piece.length;
      }
      view().setUint32(written, total, true);
      return 0;
    },
    proc_exit(code) {
      status = code;
      throw exit;
    },
  };
  const imports = new Proxy(calls, { get: (known, name) => known[name] ?? (() => ENOSYS) });
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const { instance } = await WebAssembly.instantiate(bytes, { wasi_snapshot_preview1: imports, env: imports });
  try {
    instance.exports._start();
  } catch (error) {
    if (error !== exit) throw error;
  }
  return { status, out: output[1], errors: output[2] };
}
