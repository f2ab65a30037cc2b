// The only way that the viewer makes elements. Strings become text nodes, so nothing is ever parsed as markup.
type Attributes = Record<string, string>;
export type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes = {}, ...children: Child[]): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(content: Child | Child[], onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...[content].flat());
  made.addEventListener("click", onClick);
  return made;
}

/** `options` are values with their texts. */
export function choice<Value extends string>(label: string, options: Record<Value, string>, onChange: (value: Value) => void): HTMLSelectElement {
  const made = element("select", { "aria-label": label }, ...Object.entries<string>(options).map(([value, text]) => element("option", { value }, text)));
  made.addEventListener("change", () => onChange(made.value as Value));
  return made;
}

/** A control with its name before it. */
export function field(name: string, ...control: Child[]): HTMLLabelElement {
  return element("label", { class: "field" }, element("span", {}, name), ...control);
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return element("section", {}, element("h3", {}, title), ...children);
}

// These leave the page alone if nothing differs, which keeps a selection of text and saves a layout.

export function setText(target: Node, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function setAttribute(target: Element, name: string, value: string | boolean): void {
  if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

export function setShown(target: HTMLElement, shown: boolean): void {
  if (target.hidden === shown) target.hidden = !shown;
}

export function setValue(target: HTMLInputElement | HTMLSelectElement, value: string): void {
  if (target.value !== value) target.value = value;
}

/** Fills a `dl` with names and values. */
export function setFacts(list: HTMLElement, facts: readonly (readonly [string, string])[]): void {
  while (list.children.length < 2 * facts.length) list.append(element("dt"), element("dd"));
  while (list.children.length > 2 * facts.length) list.lastElementChild?.remove();
  facts.flat().forEach((text, i) => setText(list.children[i] as Element, text));
}

export function dialog(title: string, ...children: Child[]): HTMLDialogElement {
  const close = button("Close", () => made.close());
  const made = element("dialog", { "aria-label": title }, element("header", {}, element("h2", {}, title), close), ...children);
  made.addEventListener("click", ({ target }) => target === made && made.close());
  return made;
}
