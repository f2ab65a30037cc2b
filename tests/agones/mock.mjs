// The REST port of an Agones sidecar, as far as the server uses it.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const STATES = { "POST /ready": "Ready", "POST /allocate": "Allocated", "POST /shutdown": "Shutdown" };

export class Sidecar {
  state = "Scheduled";
  counter = { count: 0, capacity: 10 }; // or undefined
  allocations = 0;
  calls = [];
  /** What to do with the next requests for the record, each in place of answering it. */
  faults = [];
  isAway = false;

  async listen() {
    this.server = createServer(async (request, response) => {
      const call = `${request.method} ${request.url}`;
      const body = await text(request).catch(() => "");
      if (this.isAway) request.socket.resetAndDestroy();
      else if (call === "GET /gameserver" && this.faults.length > 0) this.faults.shift()(response);
      else this.answer(call, body, response);
    });
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return this.server.address().port;
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }

  count(call) {
    return this.calls.filter((made) => made === call).length;
  }

  allocate() {
    this.state = "Allocated";
    this.allocations++;
    if (this.counter) this.counter.count++;
  }

  answer(call, body, response) {
    const reply = this.replyTo(call, body);
    if (reply) this.calls.push(call);
    response.writeHead(reply ? 200 : 500, { "Content-Type": "application/json" });
    response.end(JSON.stringify(reply ?? { code: 2, message: `cannot ${call} ${body}` }));
  }

  replyTo(call, body) {
    const rooms = this.counter && { count: String(this.counter.count), capacity: String(this.counter.capacity) };
    if (call === "GET /gameserver") {
      const annotations = this.allocations > 0 ? { "agones.dev/last-allocated": String(this.allocations) } : {};
      return { object_meta: { annotations }, status: { state: this.state, counters: { rooms } } };
    }
    if (call === "GET /v1beta1/counters/rooms") return rooms;
    if (call === "PATCH /v1beta1/counters/rooms") return rooms && this.change(JSON.parse(body));
    if (body !== "{}" || !(call in STATES || call === "POST /health")) return undefined;
    this.state = STATES[call] ?? this.state;
    return {};
  }

  change({ capacity = this.counter.capacity, countDiff = 0 }) {
    const count = Math.min(this.counter.count, Number(capacity)) + Number(countDiff);
    if (count < 0 || count > Number(capacity)) return undefined;
    this.counter = { count, capacity: Number(capacity) };
    return {};
  }
}
