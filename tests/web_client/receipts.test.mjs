// Receipts in both kinds of client, held to Node's own Ed25519 as docs/evidence.md describes them.
import assert from "node:assert/strict";
import { verify } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { verifyReplay } from "@tactus/client/engine";

import { enterScratchFolder, tactus } from "../support/serving.mjs";
import { ball, heard, MODES, withRoom } from "./clients.mjs";

enterScratchFolder();
tactus(0, "token", "--new-signing-key", "signing.pem");

function isGenuine(receipt) {
  const cut = receipt.lastIndexOf(" ");
  return verify(null, Buffer.from(receipt.slice(0, cut)), readFileSync("signing.pem.pub"), Buffer.from(receipt.slice(cut + 1), "hex"));
}

for (const mode of Object.keys(MODES)) {
  test(`${mode}: leaving brings a receipt that covers the last command`, async () => {
    await withRoom(["--record", mode, "--signing-key", "signing.pem", "--receipt-seconds", "0"], async (join) => {
      const client = await join(mode);
      const receipts = heard(client, "receipt");
      const answer = client.send(ball());
      assert.equal(client.receipt, undefined);
      const receipt = await client.leave();
      assert.deepEqual([client.state, client.receipt, receipts.at(-1).receipt], ["closed", receipt, receipt]);
      assert.ok(receipts.at(-1).tick >= (await answer).tick);
      assert.ok(isGenuine(receipt));
      assert.equal(await client.leave(), receipt);
      writeFileSync("saved.receipt", receipt);
    });
    const replay = `${mode}/${readdirSync(mode)[0]}`;
    tactus(0, "verify", replay, "--key", "signing.pem.pub", "--receipt", "saved.receipt");
    const report = await verifyReplay(readFileSync(replay));
    assert.deepEqual([report.verdict, report.sealed], ["verified", true]);
  });

  test(`${mode}: a room that does not sign is left with no receipt`, () =>
    withRoom([], async (join) => {
      const client = await join(mode);
      assert.deepEqual([await client.leave(), client.state], [undefined, "closed"]);
    }));
}
