// What the tests of the package's clients share.
import { connect } from "@tactus/client";
import { connectLockstep } from "@tactus/client/engine";

import { withServer } from "../support/serving.mjs";

export const MODES = { snapshots: connect, lockstep: connectLockstep };

export const ball = (fields = {}) => ({ op: "spawn", position: [0, 30, 0], mass: 1, shapes: [{ type: "sphere", radius: 0.5 }], ...fields });

/** Keeps every notice of that name in the list that it returns. */
export function heard(source, name) {
  const notices = [];
  source.on(name, (notice) => notices.push(notice));
  return notices;
}

/** `play` gets a function that joins, and the server. Every client is closed afterwards. */
export function withRoom(words, play) {
  return withServer(["--no-viewer", ...words], async (server) => {
    const clients = [];
    const join = async (mode, options = {}, url = server.web) => {
      const client = await MODES[mode](url, options);
      clients.push(client);
      return client;
    };
    try {
      await play(join, server);
    } finally {
      for (const client of clients) client.close();
    }
  });
}
