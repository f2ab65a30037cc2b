// Three ways to tell the user something: a toast passes, a banner lasts while its cause does, and a card asks for an answer.
import { type Child, element, setShown, setText } from "./dom.js";
import { sentence } from "./format.js";
import { iconButton } from "./icons.js";

const TOAST_MILLISECONDS = 7000;
const MOST_TOASTS = 3;

export class Notices {
  private readonly banners = new Map<string, HTMLElement>();
  private readonly lasting = element("div", { role: "status" });
  private readonly toasts = element("div", { role: "log", "aria-live": "polite" });
  private readonly card = element("div", { class: "card", role: "alert", hidden: "" });
  private cardTitle = "";
  readonly element = element("div", { class: "notices" }, this.lasting, this.toasts, this.card);

  get isBlocked(): boolean {
    return !this.card.hidden;
  }

  toast(text: string, tone: "bad" | "good" = "bad", ...extras: Child[]): void {
    const made = element("p", { class: `toast ${tone}` }, sentence(text), ...extras);
    for (const earlier of [...this.toasts.children]) if (earlier.textContent === made.textContent) earlier.remove();
    this.toasts.append(made);
    if (this.toasts.children.length > MOST_TOASTS) this.toasts.firstElementChild?.remove();
    setTimeout(() => made.remove(), TOAST_MILLISECONDS);
  }

  /** Each cause has one banner, which undefined takes down. */
  setBanner(cause: string, text: string | undefined): void {
    const banner = this.banners.get(cause) ?? this.lasting.appendChild(element("p", { class: `banner ${cause}` }));
    this.banners.set(cause, banner);
    setText(banner, text === undefined ? "" : sentence(text));
    setShown(banner, text !== undefined);
  }

  block(title: string, text: string, ...answers: Child[]): void {
    const isNews = !this.isBlocked || title !== this.cardTitle || this.card.contains(document.activeElement);
    this.cardTitle = title;
    this.card.replaceChildren(element("h2", {}, title), element("p", {}, sentence(text)), ...answers, iconButton("close", "Dismiss", () => this.unblock()));
    this.card.hidden = false;
    // A retry that fails in the same way must not take the focus from elsewhere.
    if (isNews) this.card.querySelector<HTMLElement>("input, button")?.focus();
  }

  unblock(): void {
    this.card.hidden = true;
    this.card.replaceChildren();
  }
}
