// The shared library from Python, against the real server. Usage: node python.mjs TACTUS LIBRARY PYTHON...
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { enterScratchFolder, makeCertificate, tactus, withServer } from "../support/serving.mjs";

const [library, program, ...words] = process.argv.slice(3);

function python(script, ...urls) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  const options = { encoding: "utf8", timeout: 200000, stdio: ["pipe", "pipe", "pipe"] };
  return execFileSync(program, [...words, "-B", path, library, ...urls], options);
}

enterScratchFolder();
tactus(0, "token", "--new-signing-key", "signing.pem");
await withServer(["--record", "replays", "--signing-key", "signing.pem"], async ({ tcp, udp, web }) => {
  assert.match(python("../../examples/python/throw.py", udp), /the ball is at/);
  python("binding.py", tcp, udp, web);
});

const { ca } = makeCertificate("server");
await withServer(["--tls-certificate", "server.pem", "--tls-key", "server.key"], ({ web }) =>
  python("secure.py", web, ca.toString("hex")),
);
