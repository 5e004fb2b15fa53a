// Pick mode. These listeners are the window's first, so an event that they stop never reaches the page.
(() => {
  "use strict";
  const studio = globalThis.wrapperStudio;
  const SWALLOWED =
    "pointerdown pointerup pointercancel mousedown mouseup dblclick auxclick touchstart touchend dragstart keyup " +
    "keypress mouseover mouseout mouseenter mouseleave mousemove pointerover pointerenter pointerleave";
  const SCROLLING = new Set(["PageUp", "PageDown", "Home", "End"]);
  let picking = false;
  let hovered = null;

  const covers = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

  function showsAt(element, x, y) {
    const range = new Range();
    const spans = (node) => (range.selectNode(node), [...range.getClientRects()].some((box) => covers(box, x, y)));
    const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
    return element.localName === "img" || [...element.childNodes].some((node) => isText(node) && spans(node));
  }

  // Cards often lie under a stretched link or an empty layer; what the user means is what shows through.
  function under(event) {
    const { clientX: x, clientY: y } = event;
    const top = event.composedPath().find((node) => node instanceof Element);
    if (!top) return document.documentElement;
    const shown = top instanceof HTMLSlotElement ? top.getRootNode().host : top;
    const isVeil = !covers(shown.getBoundingClientRect(), x, y) || !shown.firstChild;
    return (isVeil && shown.getRootNode().elementsFromPoint(x, y).find((one) => showsAt(one, x, y))) || shown;
  }

  function report(kind, event) {
    const element = (studio.clicked = under(event));
    const keys = { remove: event.altKey || event.shiftKey, only: event.ctrlKey || event.metaKey };
    studio.send(kind, { id: studio.idOf(element), touched: studio.isTouched(element), ...keys });
  }

  function hover(element) {
    if (element !== hovered) studio.hover((hovered = element));
  }

  function catchEvent(type, answer) {
    const listener = (event) => {
      if (!picking || !event.isTrusted) return;
      event.stopImmediatePropagation();
      if (!SCROLLING.has(event.key) && !type.startsWith("touch")) event.preventDefault();
      answer?.(event);
    };
    addEventListener(type, listener, { capture: true });
  }

  for (const type of SWALLOWED.split(" ")) catchEvent(type);
  catchEvent("pointermove", (event) => hover(under(event)));
  catchEvent("pointerout", (event) => event.relatedTarget || hover(null));
  catchEvent("click", (event) => report("pick", event));
  catchEvent("contextmenu", (event) => report("menu", event));
  catchEvent("keydown", (event) => studio.send("key", { key: event.key }));

  studio.setPicking = (on) => {
    picking = on;
    hover(null);
  };
})();
