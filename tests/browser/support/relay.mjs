// A TCP relay in front of a test's own server, to lose the connection on purpose.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { atEnd } from "./programs.mjs";

export async function startRelay(test, url) {
  const sockets = new Set();
  let isCut = false;
  const relay = createServer((near) => {
    if (isCut) {
      near.destroy();
      return;
    }
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    for (const [from, to] of [[near, far], [far, near]]) {
      sockets.add(from.setNoDelay());
      from.on("error", () => to.destroy()).pipe(to);
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  atEnd(test, () => {
    cut();
    relay.close();
  });
  return { url: `http://127.0.0.1:${relay.address().port}`, cut, mend: () => (isCut = false) };
}
