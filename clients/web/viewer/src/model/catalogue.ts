// What the viewer knows of each body and medium. Shapes are read once; a frame only moves what is already here.
import { type Body, FLOATS_PER_POSE, type Frame, type Medium, type Value, type World } from "@tactus/client";
import { type Color, Quaternion, Vector3 } from "three";
import { type Form, PATTERN } from "./forms.js";
import { formOf } from "./geometry.js";
import { defaultColour, PALETTE, parseColour, shadeOf } from "./palette.js";
import { type Part, partsOf, reachOf } from "./parts.js";

export interface Item {
  readonly id: number;
  readonly revision: number;
  readonly type: Body["type"];
  readonly parts: readonly Part[];
  /** Of a ball about its origin that holds every part but planes. */
  readonly reach: number;
  readonly position: Vector3;
  readonly rotation: Quaternion;
  asleep: boolean;
  /** The `colour` in its data, that parsed, and what it has without one. */
  paint: Value | undefined;
  painted: Color | undefined;
  plain: Color;
}

/** Nothing tells of a change of data, so the bodies take turns to have theirs read. */
const DATA_READS_PER_FRAME = 24;
/** The last issuer's ids are those of fractured pieces. */
const FIRST_PIECE_ID = 2 ** 53 - 2 ** 32;

export const colourOf = (item: Item): Color => item.painted ?? item.plain;

export class Catalogue {
  /** By rising id. */
  items: Item[] = [];
  media: readonly Medium[] = [];
  private byId = new Map<number, Item>();
  private readonly forms = new Map<string, Form>();
  private nextToRead = 0;

  constructor(readonly world: World) {}

  find(id: number | undefined): Item | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  /** Returns whether anything would look different. */
  update(now: number): boolean {
    const frame = this.world.frame(now);
    const flowed = this.readMedia(now);
    const renewed = !this.matches(frame);
    if (renewed) this.renew(frame);
    const moved = this.move(frame);
    return this.readSomeData() || moved || renewed || flowed;
  }

  private readMedia(now: number): boolean {
    const before = this.media;
    this.media = this.world.media(now);
    return before.length !== this.media.length || this.media.some((medium, i) => medium !== before[i]);
  }

  private matches({ count, ids, revisions }: Frame): boolean {
    if (count !== this.items.length) return false;
    for (let i = 0; i < count; i++) {
      const item = this.items[i] as Item;
      if (item.id !== ids[i] || item.revision !== revisions[i]) return false;
    }
    return true;
  }

  private renew({ count, ids, revisions }: Frame): void {
    const before = this.byId;
    const fresh: Item[] = [];
    this.byId = new Map();
    this.items = [];
    for (let i = 0; i < count; i++) {
      const id = ids[i] as number;
      let item = before.get(id);
      if (item && item.revision === revisions[i]) before.delete(id);
      else fresh.push((item = this.describe(id, revisions[i] as number)));
      this.items.push(item);
      this.byId.set(id, item);
    }
    if (before.size === 0) return;
    for (const item of fresh) if (item.id >= FIRST_PIECE_ID) inheritColour(item, before.values());
    this.forgetUnusedForms();
  }

  private describe(id: number, revision: number): Item {
    const body = this.world.body(id);
    const parts = body ? partsOf(body, this.world.shapes(id), (name) => this.formNamed(name)) : [];
    const isTerrain = parts[0]?.form.pattern === PATTERN.contours;
    const item: Item = {
      id,
      revision,
      type: body?.type ?? "static",
      parts,
      reach: parts.reduce((most, part) => Math.max(most, reachOf(part)), 0),
      position: new Vector3(...(body?.position ?? [])),
      rotation: new Quaternion(),
      asleep: false,
      paint: undefined,
      painted: undefined,
      plain: body && !isTerrain ? defaultColour(body) : PALETTE.terrain,
    };
    this.readData(item);
    return item;
  }

  private formNamed(name: string): Form | undefined {
    if (!this.forms.has(name)) {
      const geometry = this.world.geometry(name);
      if (geometry) this.forms.set(name, formOf(geometry));
    }
    return this.forms.get(name);
  }

  private forgetUnusedForms(): void {
    if (this.forms.size === 0) return;
    const used = new Set<Form>();
    for (const item of this.items) for (const part of item.parts) used.add(part.form);
    for (const [name, form] of this.forms) if (!used.has(form)) this.forms.delete(name);
  }

  private move({ count, poses, asleep }: Frame): boolean {
    let moved = false;
    for (let i = 0; i < count; i++) {
      const item = this.items[i] as Item;
      const { position: p, rotation: q } = item;
      const at = i * FLOATS_PER_POSE;
      moved ||= p.x !== poses[at] || p.y !== poses[at + 1] || p.z !== poses[at + 2] || item.asleep !== (asleep[i] === 1);
      moved ||= q.x !== poses[at + 3] || q.y !== poses[at + 4] || q.z !== poses[at + 5] || q.w !== poses[at + 6];
      p.fromArray(poses, at);
      q.fromArray(poses, at + 3);
      item.asleep = asleep[i] === 1;
    }
    return moved;
  }

  private readSomeData(): boolean {
    let changed = false;
    for (let left = Math.min(DATA_READS_PER_FRAME, this.items.length); left > 0; left--) {
      this.nextToRead = (this.nextToRead + 1) % this.items.length;
      changed = this.readData(this.items[this.nextToRead] as Item) || changed;
    }
    return changed;
  }

  private readData(item: Item): boolean {
    const paint = this.world.data(item.id).get("colour");
    if (paint === item.paint) return false;
    item.paint = paint;
    item.painted = parseColour(paint);
    return true;
  }
}

/** A piece has no data, so it takes after the nearest body that went as it came. */
function inheritColour(piece: Item, gone: Iterable<Item>): void {
  let nearest = Infinity;
  for (const whole of gone) {
    const distance = whole.position.distanceTo(piece.position) - whole.reach;
    if (distance >= nearest) continue;
    nearest = distance;
    piece.plain = shadeOf(colourOf(whole), piece.id - FIRST_PIECE_ID);
  }
}
