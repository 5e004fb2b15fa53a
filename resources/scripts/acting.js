// Finds out what can be acted on, scrolls, and acts without a pointer. Elements are named by bridge.js's ids.
(() => {
  "use strict";
  const studio = globalThis.wrapperStudio;
  const holderOf = (element) => element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;

  // An element with `display: contents` has no box of its own.
  function boxed(element) {
    while (element && !element.getClientRects().length) element = element.firstElementChild;
    return element;
  }

  function scrollersOf(element) {
    const found = [];
    for (let holder = element; holder && holder !== document.documentElement; holder = holderOf(holder)) {
      const overflows = holder.scrollHeight > holder.clientHeight + 1 || holder.scrollWidth > holder.clientWidth + 1;
      if (overflows && /auto|scroll/.test(getComputedStyle(holder).overflow)) found.push(holder);
    }
    return [...found, document.scrollingElement ?? document.documentElement];
  }

  const isShown = (element) => Boolean(element?.isConnected && boxed(element)?.checkVisibility({ visibilityProperty: true }));

  studio.areShown = (ids) => ids.map((id) => isShown(studio.elementOf(id)));

  studio.isUsable = (id) => {
    const element = studio.elementOf(id);
    return isShown(element) && !element.closest(":disabled, [aria-disabled=true], .disabled");
  };

  // Where each element lies in what scrolls it, as top and left.
  studio.placesOf = (ids) => {
    const first = studio.elementOf(ids[0]);
    const scroller = scrollersOf(first && holderOf(first))[0];
    const inset = scroller === document.scrollingElement ? { top: 0, left: 0 } : scroller.getBoundingClientRect();
    return ids.map((id) => {
      const box = boxed(studio.elementOf(id))?.getBoundingClientRect();
      if (!box) return null;
      return [box.top - inset.top + scroller.scrollTop, box.left - inset.left + scroller.scrollLeft].map(Math.round);
    });
  };

  // Each gives whether anything moved.
  studio.scrollPast = (id) => {
    const element = boxed(studio.elementOf(id));
    const place = () => JSON.stringify(element?.getBoundingClientRect());
    const before = place();
    element?.scrollIntoView({ block: "start", inline: "start", behavior: "instant" });
    return place() !== before;
  };

  studio.scrollOn = (id, screens = 0.8) =>
    scrollersOf(studio.elementOf(id)).some((scroller) => {
      const before = scroller.scrollTop;
      scroller.scrollBy({ top: scroller.clientHeight * screens, behavior: "instant" });
      return scroller.scrollTop !== before;
    });

  let masking = null;

  // For a screenshot.
  studio.hideTyped = (hides) => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== masking);
    masking = new CSSStyleSheet();
    masking.replaceSync("input, textarea, [contenteditable] { -webkit-text-security: disc !important }");
    if (hides) document.adoptedStyleSheets.push(masking);
  };

  const fire = (element, Kind, types, details = {}) =>
    types.map((type) => element.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, composed: true, ...details })));

  const PERFORMANCES = {
    hover: (element) => fire(element, PointerEvent, ["pointerover", "mouseover", "pointerenter", "mouseenter"]),
    click(element) {
      fire(element, PointerEvent, ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]);
    },
    type(element, text) {
      element.focus();
      if (element.isContentEditable) element.textContent = text;
      else Reflect.set(Object.getPrototypeOf(element), "value", text, element); // Past a framework's own setter.
      fire(element, Event, ["input", "change"]);
    },
    choose(element, text) {
      const options = [...(element.options ?? [])];
      const wanted = text.trim().toLowerCase();
      const option = options.find((one) => one.label.trim().toLowerCase() === wanted) ?? options.find((one) => one.value === text);
      if (!option) return false;
      option.selected = true;
      fire(element, Event, ["input", "change"]);
    },
    submit(element) {
      if (element instanceof HTMLFormElement) return HTMLFormElement.prototype.requestSubmit.call(element);
      const keys = fire(element, KeyboardEvent, ["keydown", "keypress", "keyup"], { key: "Enter", keyCode: 13 });
      if (keys[0] && element.form) PERFORMANCES.submit(element.form);
    },
    scroll: (element) => element.scrollIntoView({ block: "center", behavior: "instant" }),
  };

  // Whether the element was there and took it.
  studio.perform = (id, verb, text) => {
    const element = studio.elementOf(id);
    if (!element?.isConnected) return false;
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    return PERFORMANCES[verb](element, text) !== false;
  };
})();
