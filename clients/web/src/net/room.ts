import type { Access, Answer, ClientNotices, Closing, Member, Refusal, Results } from "../client.js";
import { TactusError } from "../client.js";
import type { Command } from "../commands.js";
import { Listeners } from "../listeners.js";

/** In ms. */
export const DEFAULT_TIMEOUT = 15_000;
const LONGEST_FAREWELL = 5000;
export const TO_BACKENDS = 0;
export const TO_ALL = 2 ** 32 - 1;

/** An answer or results, as either kind of session tells them. */
export interface Reply {
  status: string;
  tick?: number;
  field?: string;
  message?: string;
}

export function refusalOf({ status, field, message }: Reply): Refusal {
  return { status: status as Refusal["status"], ...(field ? { field } : {}), message: message ?? status };
}

/** What a client knows of its place in a room, whichever mode it is in: its state, and who is owed a reply. */
export class Room extends Listeners<ClientNotices> {
  state: "joined" | "interrupted" | "closed" = "joined";
  readonly members = new Map<number, Member>();
  readonly loans = new Map<number, Access>();
  receipt: string | undefined;
  /** After a restart: those that the server has yet to tell again, and the tick by which it will have. */
  #doubted: { members: Map<number, Member>; loans: Map<number, Access>; tick: number } | undefined;
  #farewell: Promise<void> | undefined;
  #endFarewell: (() => void) | undefined;
  #entry: { resolve: () => void; reject: (error: TactusError) => void } | undefined;
  readonly #answers = new Map<number, { resolve: (answer: Answer) => void; command: Command | undefined }>();
  readonly #results = new Map<number, (results: Results) => void>();

  constructor() {
    super();
    this.hold();
  }

  /** Resolves with the first tick. Call it in the task that made the client. A server that keeps talking gets four timeouts. */
  enter(timeout = DEFAULT_TIMEOUT): Promise<void> {
    const timer = setTimeout(() => this.refuseEntry("timeout", `the server sent no state in ${4 * timeout} ms`), 4 * timeout);
    return new Promise<void>((resolve, reject) => (this.#entry = { resolve, reject })).finally(() => clearTimeout(timer));
  }

  /** It does nothing once the room has been entered. */
  refuseEntry(reason: string, message: string, retryAfter?: number): void {
    this.#entry?.reject(new TactusError(reason, message, retryAfter));
  }

  /** Whoever awaits the join adds listeners straight after it, and then hears all that came before. */
  reach(tick: number, checksum: string): void {
    if (this.#entry) setTimeout(() => this.release());
    this.#entry?.resolve();
    this.#entry = undefined;
    if (this.#doubted && tick >= this.#doubted.tick) {
      const { members, loans } = this.#doubted;
      this.#doubted = undefined;
      for (const member of members.values()) this.noteMember({ ...member, presence: "left" });
      for (const body of loans.keys()) this.noteLoan(body, "none");
    }
    this.tell("tick", { tick, checksum });
  }

  awaitAnswer(sequence: number, command?: Command): Promise<Answer> {
    return new Promise((resolve) => this.#answers.set(sequence, { resolve, command }));
  }

  awaitResults(echo: number): Promise<Results> {
    return new Promise((resolve) => this.#results.set(echo, resolve));
  }

  answer(sequence: number, reply: Reply, id: number | undefined): void {
    const waiting = this.#answers.get(sequence);
    this.#answers.delete(sequence);
    const applied = { status: "ok", tick: reply.tick ?? 0, ...(id ? { id } : {}) } as const;
    waiting?.resolve(reply.status === "ok" ? applied : this.refuse(refusalOf(reply), waiting.command));
  }

  giveResults(echo: number, reply: Reply, result: Pick<Results & { status: "ok" }, "found" | "hits"> | undefined): void {
    const found = reply.status === "ok" && result;
    this.#results.get(echo)?.(found ? { status: "ok", tick: reply.tick ?? 0, ...found } : refusalOf(reply));
    this.#results.delete(echo);
  }

  refuse(refusal: Refusal, command?: Command): Refusal {
    this.tell("refused", command ? { ...refusal, command } : refusal);
    return refusal;
  }

  /** The server says nothing of a loan whose body has gone. */
  refuseInput(body: number, refusal: Refusal): void {
    if (refusal.status === "not_found" && this.loans.has(body)) this.noteLoan(body, "none");
    this.refuse(refusal);
  }

  /** For what is sent after the end. */
  closedRefusal(): Refusal | undefined {
    return this.state === "closed" || this.#farewell ? { status: "closed", message: "the client has closed" } : undefined;
  }

  /** A server that has restarted repeats the last leaves. */
  noteMember(member: Member): void {
    this.#doubted?.members.delete(member.issuer);
    if (member.presence !== "left") this.members.set(member.issuer, member);
    else if (!this.members.delete(member.issuer)) return;
    this.tell("member", member);
  }

  noteLoan(body: number, access: Access): void {
    this.#doubted?.loans.delete(body);
    if (access === "none") this.loans.delete(body);
    else this.loans.set(body, access);
    this.tell("lent", { body, access });
  }

  noteReceipt(tick: number, receipt: string): void {
    this.receipt = receipt;
    this.tell("receipt", { tick, receipt });
  }

  /** Calls `sendLeave` once, and resolves when the room has closed or the link is lost. */
  leave(sendLeave: () => void): Promise<void> {
    if (this.state !== "joined") return Promise.resolve();
    this.#farewell ??= new Promise((resolve) => {
      const timer = setTimeout(resolve, LONGEST_FAREWELL);
      this.#endFarewell = () => {
        clearTimeout(timer);
        resolve();
      };
      sendLeave();
    });
    return this.#farewell;
  }

  interrupt(message: string): void {
    this.state = "interrupted";
    this.#endFarewell?.();
    this.tell("interrupted", { message });
  }

  /** `restartTick` is the one at which the room was recovered, if it was. */
  resume(restartTick?: number): void {
    if (restartTick !== undefined) this.#doubted = { members: new Map(this.members), loans: new Map(this.loans), tick: restartTick + 2 };
    this.state = "joined";
    this.tell("resumed", undefined);
  }

  close(closing: Closing): void {
    if (this.state === "closed") return;
    this.state = "closed";
    this.#endFarewell?.();
    this.refuseEntry(closing.reason, closing.message, closing.retryAfter);
    const unanswered: Refusal = { status: "closed", message: `the client closed before the answer came: ${closing.message}` };
    for (const { resolve } of this.#answers.values()) resolve(unanswered);
    for (const resolve of this.#results.values()) resolve(unanswered);
    this.#answers.clear();
    this.#results.clear();
    this.tellLast("closed", closing);
  }
}
