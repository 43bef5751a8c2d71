// @ts-check
// Shortcuts and the live name. Every page works without this file.

const typingPause = 120; // ms before the name is asked for

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));

/** @type {(step: number) => void} */
function moveInList(step) {
  const links = all(".rows .name");
  const current = links.findIndex((link) => link === document.activeElement);
  links[Math.max(0, current + step)]?.focus();
}

/** @type {(key: string) => boolean} whether key is a shortcut on this page */
function press(key) {
  if (key === "j" || key === "k") {
    moveInList(key === "j" ? 1 : -1);
    return true;
  }
  const target = key === "e" ? all(".field input, .field select")[0] : all("[data-key]").find((e) => e.dataset.key === key);
  if (target instanceof HTMLInputElement) target.select();
  if (target?.matches("input, select")) target.focus();
  else target?.click();
  return target !== undefined;
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target instanceof HTMLElement && target.matches("input, select")) {
    if (key === "Escape") target.blur();
    return;
  }
  if (event.repeat && key !== "j" && key !== "k") return; // a held key must not approve document after document
  if (press(key)) event.preventDefault();
});

/** @type {(form: HTMLFormElement) => void} */
function watchCorrection(form) {
  const [preview] = all("#preview");
  const [name] = all("#preview bdi");
  const [save] = all("#save");
  const [approve] = all("#approve");
  const address = all("#show-name")[0].getAttribute("formaction") ?? "";
  const fields = () => new URLSearchParams(Array.from(new FormData(form), ([key, value]) => [key, String(value)]));
  let unsaved = "changed" in form.dataset; // a refused form comes back as it was typed
  const stored = unsaved ? "" : fields().toString();
  let asking = new AbortController();
  let timer = 0;

  /** @type {(refused: boolean, text: string) => void} */
  function show(refused, text) {
    preview.classList.toggle("refused", refused);
    name.textContent = text;
  }

  /** @type {(signal: AbortSignal) => Promise<void>} */
  async function ask(signal) {
    try {
      const answer = await fetch(address, { method: "POST", body: fields(), headers: { Accept: "text/plain" }, signal });
      if (answer.redirected) show(true, "You are signed out. Sign in again in another tab.");
      else if (answer.ok || answer.status === 422) show(!answer.ok, await answer.text());
      else show(true, "The archiver could not work out the name.");
    } catch {
      if (!signal.aborted) show(true, "The archiver does not answer.");
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLElement) target.removeAttribute("aria-invalid");
    unsaved = fields().toString() !== stored;
    if (approve) { // approving would drop what was typed
      approve.toggleAttribute("disabled", unsaved);
      approve.classList.toggle("primary", !unsaved);
      save.classList.toggle("primary", unsaved);
    }
    asking.abort();
    asking = new AbortController();
    clearTimeout(timer);
    timer = setTimeout(ask, typingPause, asking.signal);
  });
  form.addEventListener("submit", () => { unsaved = false; });
  window.addEventListener("beforeunload", (event) => {
    if (unsaved) event.preventDefault();
  });
}

const correction = document.getElementById("correction");
if (correction instanceof HTMLFormElement) watchCorrection(correction);
