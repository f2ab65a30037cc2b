import { element, field } from "./dom.js";

/** A JSON Web Token is three runs of base64url, the first of which spells `{"`. */
const TOKEN = /^eyJ[\w-]*\.[\w-]+\.[\w-]*$/;

export function credentialsForm(onSubmit: (credentials: { key?: string; token?: string }) => void): HTMLFormElement {
  const secret = element("input", { type: "password", required: "", autocomplete: "off" });
  const form = element("form", {}, field("Key or token", secret), element("button", { class: "primary" }, "Join"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit(TOKEN.test(secret.value.trim()) ? { token: secret.value.trim() } : { key: secret.value });
  });
  return form;
}
