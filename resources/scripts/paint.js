// Tints and outlines. Each is a finished animation on the element itself, so the DOM never changes.
(() => {
  "use strict";
  const studio = globalThis.wrapperStudio;
  const FEW = 400; // Of a longer layer, only the stretches near the screen are painted.
  const STRETCH = 50;
  const REPLACED = new Set(["img", "svg", "video", "canvas", "iframe"]);
  const RED = "#e5202e";
  const layers = new Map();
  const rings = new Map();
  let due = false;

  function hold(element, style) {
    const animation = Element.prototype.animate.call(element, [style, style], { fill: "both" });
    animation.persist();
    return animation;
  }

  function tint(element, { colour, filled }) {
    if (REPLACED.has(element.localName)) return hold(element, { outline: `2px solid ${colour}`, outlineOffset: "-2px" });
    const wash = filled ? `, inset 0 0 0 100vmax ${colour}30` : "";
    return hold(element, { boxShadow: `inset 0 0 0 1px ${colour}${wash}` });
  }

  function nearScreen(elements) {
    if (elements.length <= FEW) return elements;
    const near = [];
    for (let at = 0; at < elements.length; at += STRETCH) {
      const ends = [at, Math.min(at + STRETCH, elements.length - 1)].map((end) => elements[end].getBoundingClientRect());
      const [top, bottom] = [Math.min(...ends.map((box) => box.top)), Math.max(...ends.map((box) => box.bottom))];
      if (bottom > -innerHeight && top < 2 * innerHeight && top !== bottom) near.push(...elements.slice(at, at + STRETCH));
    }
    return near;
  }

  function repaint() {
    due = false;
    const wanted = [...layers.values()].map((layer) => [layer, new Set(nearScreen(layer.elements))]);
    for (const [layer, elements] of wanted) {
      for (const [element, animation] of layer.painted) {
        if (!elements.has(element) && layer.painted.delete(element)) animation.cancel();
      }
      for (const element of elements) if (!layer.painted.has(element)) layer.painted.set(element, tint(element, layer));
    }
  }

  function ring(name, element, make) {
    rings.get(name)?.cancel();
    rings.set(name, element && make(element));
  }

  studio.paint = (name, ids, colour, filled) => {
    layers.get(name)?.painted.forEach((animation) => animation.cancel());
    const elements = ids.split(" ").map(studio.elementOf).filter(Boolean);
    layers.set(name, { elements, colour, filled, painted: new Map() });
    repaint();
  };

  // How many elements of this frame each layer holds, for tests and for those who script the window.
  studio.painted = () => Object.fromEntries([...layers].map(([name, layer]) => [name, layer.elements.length]));

  studio.hover = (element) =>
    ring("hover", element, () => hold(element, { outline: "2.5px dashed #3b5bdb", outlineOffset: "-1px", cursor: "crosshair" }));

  studio.select = (id, reveal) => {
    const element = studio.elementOf(id);
    studio.hover(null);
    ring("selection", element, () => {
      // In steps, since a fade would repaint a large page at every frame.
      const look = (shade) => ({ outline: `3px solid ${shade}`, outlineOffset: "-1px", easing: "step-end" });
      const [on, off] = [look(RED), { ...look(`${RED}00`), offset: 0.6 }];
      const animation = element.animate([on, off, on], { duration: reveal ? 380 : 0, iterations: 3, fill: "both" });
      animation.persist();
      return animation;
    });
    // What was just clicked is in view, and the page must not move under the pointer.
    if (reveal && element !== studio.clicked) element?.scrollIntoViewIfNeeded();
    studio.clicked = null;
    return Boolean(element);
  };

  function scrolled() {
    if (due || ![...layers.values()].some((layer) => layer.elements.length > FEW)) return;
    due = true;
    requestAnimationFrame(repaint);
  }
  addEventListener("scroll", scrolled, { capture: true, passive: true });
  addEventListener("resize", scrolled);
})();
