// Takes parts in any order between `begin` and `end`, and draws them in one call for each form.
import { type Color, Group, LineBasicMaterial, type Material } from "three";
import type { Form } from "../../model/forms.js";
import type { Part } from "../../model/parts.js";
import { Batch, type Pose } from "./batch.js";

export class Batches extends Group {
  private readonly batches = new Map<Form, Batch>();
  private coarse = false;

  constructor(private readonly material: Material) {
    super();
  }

  begin(coarse = false): void {
    for (const batch of this.batches.values()) batch.count = 0;
    // With nothing in them, they are all dropped, and come back at the new level of detail.
    if (coarse !== this.coarse) this.end();
    this.coarse = coarse;
  }

  put(body: Pose, part: Part, colour: Color, glows = false): void {
    (this.batches.get(part.form) ?? this.open(part.form)).add(body, part, colour, glows);
  }

  end(): void {
    this.batches.forEach((batch, form) => {
      if (batch.count > 0) {
        batch.upload();
      } else {
        batch.dispose();
        this.batches.delete(form);
      }
    });
  }

  private open(form: Form): Batch {
    const surface = (this.coarse && form.coarse) || form.surface;
    const batch = new Batch(this.material instanceof LineBasicMaterial ? form.outline() : surface, this.material);
    this.batches.set(form, batch);
    this.add(batch.object);
    return batch;
  }
}
