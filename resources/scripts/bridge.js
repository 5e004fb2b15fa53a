// Connects one frame to the window: messages out, a name for every element, and word of changes to the DOM.
// studio/gui/viewer/scripts.py runs it in a world of its own, where the page cannot see `token` or forge a message.
(() => {
  "use strict";
  const studio = globalThis.wrapperStudio;
  const isTop = window === window.parent;
  const frame = Math.random().toString(36).slice(2, 7);
  const numbers = new WeakMap();
  const elements = [];
  let touched = new WeakSet();
  let told = true;

  // The console is the one way out that every frame has; Qt's web channel reaches only the main frame.
  studio.send = (kind, data = {}) => console.debug(studio.token + JSON.stringify({ ...data, kind, top: isTop }));

  studio.idOf = (element) => {
    if (!numbers.has(element)) numbers.set(element, elements.push(new WeakRef(element)) - 1);
    return `${frame}.${numbers.get(element)}`;
  };

  studio.elementOf = (id) => (id?.startsWith(frame) ? elements[id.slice(frame.length + 1)]?.deref() : undefined);

  // Whether the last shot is out of date about this element or anything in it.
  studio.isTouched = (element) => touched.has(element);

  function notice(records) {
    for (const { type, target } of records) {
      if (type === "attributes") touched.add(target);
      else for (let node = target; node; node = node.parentNode ?? node.host) touched.add(node);
    }
    if (!told && records.some(({ type }) => type !== "attributes")) {
      told = true;
      studio.send("changed");
    }
  }

  const observer = new MutationObserver(notice);
  const watch = (root) => observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });

  studio.shot = () => {
    observer.takeRecords();
    [touched, told] = [new WeakSet(), false];
    watch(document);
    return studio.snapshot((element) => {
      if (element.shadowRoot instanceof ShadowRoot) watch(element.shadowRoot);
      return studio.idOf(element);
    });
  };

  const greet = () => studio.send("hello", { url: location.href });
  const announce = () => studio.send(isTop ? "ready" : "changed");
  addEventListener("DOMContentLoaded", announce, { capture: true, once: true });
  addEventListener("pageshow", (event) => event.persisted && (greet(), announce()), true);
  greet();
})();
