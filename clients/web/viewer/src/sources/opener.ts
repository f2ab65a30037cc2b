// Decides what the viewer shows. The latest request wins, and one that fails leaves the last world running.
import { type Closing, type Mode, type Role, TactusError } from "@tactus/client";
import { credentialsForm } from "../ui/credentials.js";
import { button } from "../ui/dom.js";
import { messageOf } from "../ui/format.js";
import type { Notices } from "../ui/notices.js";
import type { Viewer } from "../viewer.js";
import { fetchBytes, replayFrom, sceneFrom, sourceFrom } from "./files.js";
import { readFragment, writeFragment } from "./fragment.js";
import { GALLERY } from "./gallery.js";
import { type Entry, joinRoom } from "./room.js";
import type { Source } from "./source.js";

type Credentials = Pick<Entry, "key" | "token">;

const ROLES: readonly Role[] = ["player", "backend", "spectator"];
/** Milliseconds between tries to join a server that is away. */
const RETRY_AFTER = 3000;

export class Opener {
  private credentials: Credentials = {};
  private latest = 0;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly viewer: Viewer,
    private readonly notices: Notices,
  ) {}

  /** A token opens one session, so whatever joins again needs a new one. */
  get usesToken(): boolean {
    return this.credentials.token !== undefined;
  }

  followFragment(): void {
    const fields = readFragment();
    if (fields.has("key") || fields.has("token")) {
      this.credentials = { key: fields.get("key") ?? undefined, token: fields.get("token") ?? undefined };
      // Or they would be in a screenshot, a bookmark or a shared link.
      writeFragment({ key: undefined, token: undefined });
    }
    const scene = fields.get("scene");
    if (scene !== null) this.openExhibit(scene);
    else if (fields.has("replay")) this.openServedReplay();
    else this.join();
  }

  join(keepCamera = false): void {
    writeFragment({ scene: undefined, replay: undefined }, true);
    const fields = readFragment();
    const entry: Entry = {
      ...this.credentials,
      mode: fields.get("mode") === "snapshots" ? "snapshots" : "lockstep",
      role: ROLES.find((role) => role === fields.get("role")),
      room: fields.get("room") ?? undefined,
      name: fields.get("name") ?? "viewer",
    };
    void this.open("Joining the room…", () => joinRoom(entry), keepCamera, (error) => {
      this.turnedAway("Cannot join the room", error instanceof TactusError ? error : { reason: "", message: messageOf(error) });
    });
  }

  switchMode(mode: Mode): void {
    writeFragment({ mode: mode === "lockstep" ? undefined : mode });
    this.join(true);
  }

  /** Says why there is no session, and offers or makes the next try. */
  turnedAway(title: string, { reason, message, retryAfter }: Closing): void {
    if (reason === "forbidden") {
      const tried = this.credentials.key ?? this.credentials.token;
      const form = credentialsForm((credentials) => {
        this.credentials = credentials;
        this.join();
      });
      this.notices.block(tried === undefined ? "This room needs a key or a token" : "The server did not let you in", message, form);
      return;
    }
    const again = () => this.join(this.viewer.source?.kind === "room");
    const willRetry = reason === "unreachable" || retryAfter !== undefined;
    this.notices.block(title, message, button("Try again", again, { class: "primary" }), willRetry ? " It keeps trying." : "");
    clearTimeout(this.retry);
    if (willRetry) this.retry = setTimeout(() => this.notices.isBlocked && again(), Math.max(RETRY_AFTER, retryAfter ?? 0));
  }

  openExhibit(name: string): void {
    writeFragment({ scene: name, replay: undefined }, true);
    this.openNamed(name, async () => {
      const exhibit = GALLERY.find((candidate) => candidate.name === name);
      if (!exhibit) throw new Error("the gallery has no scene of that name");
      return sceneFrom(await fetchBytes(exhibit.url), exhibit.title, exhibit.about);
    });
  }

  openFile(file: File): void {
    this.openNamed(file.name, () => sourceFrom(file));
  }

  restart(): void {
    const { source } = this.viewer;
    if (source?.kind !== "scene") return;
    const { speed } = source.world;
    const reopen = async () => {
      const again = await sceneFrom(source.bytes, source.title, source.about);
      again.world.speed = speed;
      return again;
    };
    this.openNamed(source.title, reopen, true);
  }

  private openServedReplay(): void {
    this.openNamed("the replay", async () => replayFrom(await fetchBytes("match.replay"), "Replay"));
  }

  private openNamed(name: string, load: () => Promise<Source>, keepCamera = false): void {
    void this.open(`Opening ${name}…`, load, keepCamera, (error) => this.notices.block(`Cannot open ${name}`, messageOf(error)));
  }

  private async open(doing: string, load: () => Promise<Source>, keepCamera: boolean, fail: (error: unknown) => void): Promise<void> {
    const turn = ++this.latest;
    clearTimeout(this.retry);
    this.notices.setBanner("opening", doing);
    try {
      const source = await load();
      if (turn !== this.latest) return source.world.close();
      this.notices.unblock();
      this.viewer.show(source, keepCamera);
    } catch (error) {
      if (turn === this.latest) fail(error);
    }
    return turn === this.latest ? this.notices.setBanner("opening", undefined) : undefined;
  }
}
