// Works out the vectors of docs/udp.md from its rules, with Node's cryptography in place of libsodium.
import assert from "node:assert/strict";
import crypto from "node:crypto";
import { readFileSync } from "node:fs";

const page = readFileSync(process.argv[2], "utf8");

function printed(name) {
  const digits = page.match(new RegExp(`\\n${name}:([0-9a-f \\n]+?)\\n(\\n|\`)`))[1];
  return Buffer.from(digits.replace(/\s/g, ""), "hex");
}

const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const expect = (name, bytes) => assert.equal(printed(name).toString("hex"), bytes.toString("hex"), name);

function keyPair(filler) {
  const der = join(Buffer.from("302e020100300506032b656e04220420", "hex"), Buffer.alloc(32, filler));
  const privateKey = crypto.createPrivateKey({ key: der, format: "der", type: "pkcs8" });
  const publicKey = crypto.createPublicKey(privateKey);
  return { privateKey, publicKey, bytes: publicKey.export({ format: "der", type: "spki" }).subarray(-32) };
}

function seal(key, number, header, parts) {
  const nonce = Buffer.alloc(12);
  nonce.writeUInt32BE(number, 8);
  const cipher = crypto.createCipheriv("chacha20-poly1305", key, nonce, { authTagLength: 16 });
  cipher.setAAD(header);
  return join(header, cipher.update(parts), cipher.final(), cipher.getAuthTag());
}

const [client, fresh, identity] = [0x11, 0x22, 0x33].map(keyPair);
const share = ({ publicKey }) => crypto.diffieHellman({ privateKey: client.privateKey, publicKey });
const transcript = join("tactus udp 1", client.bytes, fresh.bytes, identity.bytes, share(fresh), share(identity));
const keys = crypto.createHash("blake2b512").update(transcript).digest();
const [clientKey, serverKey] = [keys.subarray(0, 32), keys.subarray(32)];
const connection = client.bytes.subarray(0, 8);
const cookie = printed("cookie_reply").subarray(10);

expect("hello", join([1, 1], client.bytes, Buffer.alloc(94)));
expect("cookie_reply", join([2, 1], connection, cookie));
expect("second_hello", join([1, 1], client.bytes, cookie, Buffer.alloc(78)));
expect("to_server_key", clientKey);
expect("to_client_key", serverKey);
expect("welcome", seal(serverKey, 0, join([3], fresh.bytes, identity.bytes), Buffer.alloc(0)));
expect("to_server", seal(clientKey, 1, join([4], connection, [0, 0, 0, 1]), printed("to_server_parts")));
expect("to_client", seal(serverKey, 1, join([5], [0, 0, 0, 1]), printed("to_client_parts")));

const times = (a, b) => (b === 0 ? 0 : (b & 1 ? a : 0) ^ times(a & 0x80 ? (a << 1) ^ 0x11d : a << 1, b >> 1));
const sum = Buffer.alloc(6);
let weight = 1;
for (const text of ["a", "tick", "of"]) {
  join([0, text.length], text).forEach((byte, i) => (sum[i] ^= times(byte, weight)));
  weight = times(weight, times(1 << 7, 1 << 2));
}
expect("repair_sum", sum);
