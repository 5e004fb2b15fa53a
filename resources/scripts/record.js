// Tells the window what the user does in the page. A step goes with a shot from before the page could answer it.
(() => {
  "use strict";
  const studio = globalThis.wrapperStudio;
  const CONTROLS = "a, button, input, label, select, textarea, summary, [role=button], [role=link], [onclick]";
  const PRESSED = new Set(["button", "checkbox", "file", "image", "radio", "reset", "submit"]);
  const CONSENT = /cookie|consent|gdpr/i;
  const PAGER = "[class*=pagin i], [class*=paging i], [class*=pager i], [aria-label*=pagin i], [rel=next], [rel=prev]";
  const TURNS_PAGE = /^\W*(?:(?:next|previous|prev|older|newer)(?: page)?|(?:load|show|see) more.*)\W*$|^[‹›«»<>←→]+$/i;
  let recording = false; // Steps go to the recorder.
  let noting = false; // In Browse mode with no recording, they go to the window's memory, without scrolls and secrets.
  let typing = null; // The field of the last step, if that was typing.
  let echo = false; // A label's click and the Enter key make the browser click once more.
  let hidden = new WeakSet();

  const pathOf = (event) => event.composedPath().filter((node) => node instanceof Element);
  const isField = (element) =>
    element?.isContentEditable || (element?.matches("input, textarea, select") && !PRESSED.has(element.type));
  const isSecret = (field) => field.type === "password" || /password|one-time-code/.test(field.autocomplete ?? "");

  function labelOf(element) {
    const own = isField(element) ? "" : element.innerText || (element.type === "submit" && element.value);
    const named = element.labels?.[0]?.firstChild?.textContent.trim();
    const label = own || element.ariaLabel || named || element.placeholder || element.title || element.name || "";
    return String(label).replace(/\s+/g, " ").trim().slice(0, 40);
  }

  // A pager is short, unlike the wrapper of a whole paged table, which may be named alike.
  function turnsPage(element) {
    return TURNS_PAGE.test(labelOf(element)) || element.closest(PAGER)?.innerText.length < 200;
  }

  function noteHidden() {
    const controls = recording || noting ? [...document.querySelectorAll(CONTROLS)] : [];
    hidden = new WeakSet(controls.filter((one) => !one.checkVisibility({ visibilityProperty: true })));
  }

  function step(verb, element, details = {}) {
    const target = element && { id: studio.idOf(element), label: labelOf(element), shot: studio.snapshot(studio.idOf) };
    studio.send(recording ? "step" : "browsed", { do: verb, site: location.hostname, ...target, ...details });
    typing = verb === "type" ? element : null;
    setTimeout(noteHidden);
  }

  function expectEcho() {
    echo = true;
    setTimeout(() => (echo = false), 50);
  }

  // What appeared with no step before it was shown by the pointer: the nearest holder with other content is the menu.
  function hoverStep(element) {
    let menu = element.parentElement;
    const shows = (holder) => [...holder.children].some((one) => one.innerText?.trim() && !one.querySelector(CONTROLS) && !hidden.has(one));
    while (menu && !shows(menu) && [...menu.querySelectorAll(CONTROLS)].every((one) => hidden.has(one))) menu = menu.parentElement;
    if (menu && menu !== document.body && menu !== document.documentElement) {
      step("hover", menu, { optional: true, label: menu.innerText.trim().split("\n")[0].slice(0, 40) });
    }
  }

  const LISTENERS = {
    click(path) {
      const element = path.find((one) => one.matches(CONTROLS)) ?? path[0];
      if (echo || isField(element) || isField(element.control)) return;
      if (hidden.has(element)) hoverStep(element);
      const names = path.filter((one) => !one.matches("html, body")).map((one) => `${one.id} ${one.className}`);
      const about = element.parentElement?.innerText.slice(0, 400);
      const optional = CONSENT.test(names.join()) || /cookies/i.test(about ?? "");
      step("click", element, { optional, turnsPage: turnsPage(element), ticks: "checked" in (element.control ?? element) });
      if (element.control) expectEcho();
    },
    input([field]) {
      if (field instanceof HTMLSelectElement) return step("choose", field, { text: field.selectedOptions[0]?.label ?? "" });
      if (!isField(field)) return;
      if (isSecret(field) && !recording) return studio.send("browsed", { secret: true });
      const text = field.isContentEditable ? field.innerText : field.value;
      if (typing === field) studio.send(recording ? "typed" : "browsed typed", { text });
      else step("type", field, { text, secret: isSecret(field) });
    },
    keydown([field], event) {
      if (event.key !== "Enter" || event.isComposing || !(field instanceof HTMLInputElement) || !isField(field)) return;
      step("submit", field);
      expectEcho();
    },
    wheel(_, event) {
      const root = document.scrollingElement;
      const reaches = scrollY + event.deltaY + innerHeight >= root.scrollHeight;
      if (recording && event.deltaY > 0 && reaches && scrollY + innerHeight < root.scrollHeight - 1) step("scroll");
    },
  };

  for (const [type, listener] of Object.entries(LISTENERS)) {
    const heard = (event) => (recording || noting) && event.isTrusted && pathOf(event).length && listener(pathOf(event), event);
    addEventListener(type, heard, { capture: true, passive: true });
  }
  addEventListener("input", (event) => pathOf(event)[0]?.type === "password" && studio.send("password"), true);
  addEventListener("scrollend", () => studio.send("scrolled"), true);
  addEventListener("DOMContentLoaded", noteHidden);

  studio.setRecording = (on) => {
    [recording, typing] = [on, null];
    noteHidden();
  };

  studio.setNoting = (on) => {
    [noting, typing] = [on, null];
    noteHidden();
  };

  studio.storage = () => ({ ...localStorage });

  studio.centreOf = (id) => {
    const box = studio.elementOf(id)?.getBoundingClientRect();
    return box && window === window.top ? [box.left + box.width / 2, box.top + box.height / 2] : null;
  };
})();
