// Every shape but planes.
import { Color, Group } from "three";
import { colourOf, type Item } from "../../model/catalogue.js";
import { distinctColour, PALETTE } from "../../model/palette.js";
import type { Part } from "../../model/parts.js";
import { isGlass } from "../../model/picking.js";
import { Batches } from "../instancing/batches.js";
import { GLASS, OUTLINE, OVERLAY, SOLID } from "../instancing/materials.js";
import type { Layer, Sight } from "../layer.js";

/** Bodies. With more, each is small on screen, and round ones get fewer triangles. */
const CROWD = 600;

export class BodyLayer implements Layer {
  private readonly solid = new Batches(SOLID);
  private readonly glass = new Batches(GLASS);
  private readonly edges = new Batches(OUTLINE);
  private readonly wires = new Batches(OVERLAY);
  private readonly all = [this.solid, this.glass, this.edges, this.wires];
  private readonly scratch = new Color();
  readonly object = new Group().add(...this.all);

  draw({ world, catalogue: { items }, overlays, selected, night }: Sight): void {
    const islands = overlays.has("islands") ? world.internals?.islands() : undefined;
    const [sleep, triggers, shapes] = [overlays.has("sleep"), overlays.has("triggers"), overlays.has("shapes")];
    for (const batches of this.all) batches.begin(items.length > CROWD);
    for (let i = 0; i < items.length; i++) {
      const item = items[i] as Item;
      const colour = this.tint(item, islands, sleep);
      const isSelected = item.id === selected;
      for (let j = 0; j < item.parts.length; j++) {
        const part = item.parts[j] as Part;
        if (part.finish === "plane") continue;
        if (shapes || isSelected) this.wires.put(item, part, night ? PALETTE.day : PALETTE.ink);
        if (part.finish === "trigger") {
          if (triggers) this.putClear(item, part, PALETTE.trigger);
        } else if (isGlass(item, part)) {
          this.putClear(item, part, PALETTE.asleep);
        } else if (part.finish === "solid") {
          this.solid.put(item, part, colour, isSelected);
        }
      }
    }
    for (const batches of this.all) batches.end();
  }

  private putClear(item: Item, part: Part, colour: Color): void {
    this.glass.put(item, part, colour);
    this.edges.put(item, part, colour);
  }

  private tint(item: Item, islands: Map<number, number> | undefined, sleep: boolean): Color {
    if (item.type === "static") return colourOf(item);
    if (sleep && item.asleep) return PALETTE.asleep;
    const island = islands?.get(item.id);
    // An id's issuer is folded in, since the product of a whole id has no fraction left.
    if (island !== undefined) return distinctColour(island % 65521, this.scratch);
    return sleep ? PALETTE.awake : colourOf(item);
  }
}
