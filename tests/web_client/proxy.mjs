// A TCP relay on loopback whose connections a test can cut.
import { once } from "node:events";
import net from "node:net";

export async function withProxy(target, play) {
  const sockets = new Set();
  const proxy = {
    /** While it is set, what the server sends is thrown away. */
    deaf: false,
    /** While it is set, connections are closed as they come. */
    down: false,
    bytesDropped: 0,
    cut: () => sockets.forEach((socket) => socket.destroy()),
  };
  const listener = net.createServer((client) => {
    const server = net.connect(new URL(target).port, "127.0.0.1");
    for (const [socket, other] of [[client, server], [server, client]]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => {}).on("close", () => sockets.delete(socket) && other.end());
    }
    let isUpgraded = false;
    client.on("data", (bytes) => server.write(bytes));
    server.on("data", (bytes) => {
      if (proxy.deaf && isUpgraded) proxy.bytesDropped += bytes.length;
      else client.write(bytes);
      isUpgraded = true;
    });
    if (proxy.down) proxy.cut();
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  proxy.url = `ws://127.0.0.1:${listener.address().port}`;
  try {
    await play(proxy);
  } finally {
    proxy.cut();
    listener.close();
  }
}
