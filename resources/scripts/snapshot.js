// One frame's live DOM as HTML that parses back to the same tree. studio/fetch/browser/snapshot.py joins the frames.
//
// Scripts build trees that no parser would, such as a div in a p. Such a node is written inside a declarative shadow
// root, at which the parser forgets what is open, and which `Page` unwraps again.
(() => {
  "use strict";
  const studio = (globalThis.wrapperStudio ??= {});

  const set = (words) => new Set(words.split(" "));
  const HTML = "http://www.w3.org/1999/xhtml";
  const VOID = set("area base basefont bgsound br col embed hr img input keygen link meta param source track wbr");
  const RAW = set("script style xmp noembed noframes noscript");
  const HEADINGS = set("h1 h2 h3 h4 h5 h6");
  const CLOSES_P = set(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form " +
      "h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre search section summary table ul xmp",
  );
  const LEAVES_FOREIGN = set(
    "b big blockquote body br center code dd div dl dt em embed font h1 h2 h3 h4 h5 h6 head hr i img li listing " +
      "menu meta nobr ol p pre ruby s small span strike strong sub sup table template tt u ul var",
  );
  const HOLDS_HTML = set("svg:foreignObject svg:desc svg:title math:mi math:mo math:mn math:ms math:mtext");
  const TABLE_PARTS = set("caption col colgroup tbody td tfoot th thead tr");
  const RUBY_PARTS = set("rb rp rt rtc");
  const ROWS = set("tr script style template");
  const ONLY_HOLDS = new Map([
    ["head", set("base link meta noscript script style template title")],
    ["table", set("caption colgroup tbody tfoot thead script style template")],
    ["thead", ROWS],
    ["tbody", ROWS],
    ["tfoot", ROWS],
    ["tr", set("td th script style template")],
    ["colgroup", set("col template")],
  ]);
  const RENAMED = new Map(
    Object.entries({ html: "div", head: "div", body: "div", frameset: "div", frame: "iframe", plaintext: "pre" }),
  );
  const UNWRITABLE = /^(?![a-z][^\s/>\0]*$)|^(image|selectedcontent)$/i;
  const ADDRESSES = set("href src action poster data-src data-lazy-src data-original");

  // The elements that a later start tag would close or be dropped by, each a bit of `open`.
  const [P, LI, DD, A, FORM, BUTTON, NOBR, SELECT, OPTION] = [1, 2, 4, 8, 16, 32, 64, 128, 256];
  const BITS = new Map(
    Object.entries({ p: P, li: LI, dd: DD, dt: DD, a: A, form: FORM, button: BUTTON, nobr: NOBR, select: SELECT }),
  ).set("option", OPTION);
  const SHIELDS = new Map(Object.entries({ ul: LI | DD, ol: LI | DD, dl: LI | DD, td: ~FORM, th: ~FORM, button: P }));
  const [GUARD, UNGUARD] = ['<template shadowrootmode="open">', "</template>"];
  const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\0": "\ufffd" };
  const entity = (character) => ENTITIES[character];

  const blanked = new WeakSet();
  let omitted = null;
  let html, pieces, frames, framed, stamp;

  function misplaced(tag, parent, open) {
    const allowed = ONLY_HOLDS.get(parent);
    if (allowed) return !allowed.has(tag);
    if (open & SELECT) return open & OPTION || !(tag === "option" || (tag === "optgroup" && parent === "select"));
    return (
      open & BITS.get(tag) ||
      (open & P && CLOSES_P.has(tag)) ||
      TABLE_PARTS.has(tag) ||
      (HEADINGS.has(tag) && HEADINGS.has(parent)) ||
      (RUBY_PARTS.has(tag) && parent !== "ruby") ||
      (tag === "optgroup" && parent === "option")
    );
  }

  // A form's fields shadow its own properties by their names, so a form is read through the prototypes.
  const read = (node, name) => (node instanceof HTMLFormElement ? Reflect.get(Element.prototype, name, node) : node[name]);

  function shownChildren(element) {
    if (blanked.has(element)) return [];
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    if (assigned.length) return assigned;
    const children = [];
    const holder = read(element, "shadowRoot") ?? element;
    for (let child = read(holder, "firstChild"); child; child = read(child, "nextSibling")) children.push(child);
    return children;
  }

  function attributes(element) {
    let written = stamp ? ` data-studio-node="${stamp(element)}"` : "";
    for (let { name, value } of read(element, "attributes")) {
      if (name === "shadowrootmode" || name === "data-studio-node" || /[\s/>="\0]/.test(name)) continue;
      if (name === "value" && element.type === "password") continue;
      if (framed && ADDRESSES.has(name) && value) value = URL.parse(value, document.baseURI)?.href ?? value;
      written += ` ${name}="${value.replace(/[&">\r\0]/g, entity)}"`;
    }
    return written;
  }

  function writeChildren(children, parent, open, foreign) {
    let body = false; // Rows put straight into a table get the tbody that they would have in served HTML.
    for (const child of children) {
      if (omitted?.has(child)) continue;
      const kind = read(child, "nodeType");
      if (parent === "table" && kind === Node.ELEMENT_NODE && body !== (read(child, "localName") === "tr")) {
        body = !body;
        html += body ? "<tbody>" : "</tbody>";
      }
      if (kind === Node.ELEMENT_NODE) writeElement(child, body ? "tbody" : parent, open, foreign);
      else if (kind === Node.COMMENT_NODE) html += `<!--${child.data.replace(/^-?>|--!?>/g, "")}-->`;
      else if (kind === Node.TEXT_NODE || kind === Node.CDATA_SECTION_NODE) writeText(child.data, parent);
    }
    if (body) html += "</tbody>";
  }

  function writeText(data, parent) {
    const text = data.replace(/[&<\r\0]/g, entity);
    html += ONLY_HOLDS.has(parent) && /[^ \t\n]/.test(text) ? GUARD + text + UNGUARD : text;
  }

  function writeElement(element, parent, open, foreign) {
    const name = read(element, "localName");
    const isHtml = read(element, "namespaceURI") === HTML;
    // HTML straight inside an SVG is neither shown nor writable.
    if (foreign && (isHtml || LEAVES_FOREIGN.has(name) || !/^[a-z]/i.test(name))) return;
    const root = !foreign && (name === "svg" || name === "math") ? name : foreign;
    const tag = root ? name : (RENAMED.get(name) ?? (UNWRITABLE.test(name) ? "span" : name.toLowerCase()));
    const guarded = !foreign && misplaced(tag, parent, open);
    html += `${guarded ? GUARD : ""}<${tag}${attributes(element)}>`;
    const inside = guarded ? 0 : open;
    if (root) {
      writeChildren(shownChildren(element), "", inside, HOLDS_HTML.has(`${root}:${name}`) ? "" : root);
      html += `</${tag}>`;
    } else if (!VOID.has(tag)) {
      writeContent(element, tag, (inside & ~SHIELDS.get(tag)) | BITS.get(tag));
      html += `</${tag}>`;
      if (tag === "iframe") leaveRoomFor(element);
    }
    if (guarded) html += UNGUARD;
  }

  function writeContent(element, tag, open) {
    if (tag === "template" || tag === "iframe") return;
    // The parser drops a first line break here.
    if (tag === "pre" || tag === "listing" || tag === "textarea") html += "\n";
    if (RAW.has(tag)) html += rawText(element.textContent, tag);
    else if (tag === "textarea" || tag === "title") writeText(element.textContent, tag);
    else writeChildren(shownChildren(element), tag, open, "");
  }

  // These escapes mean the same in JSON, the only raw text that wrappers read.
  function rawText(text, tag) {
    const closed = text.replace(new RegExp(`</(?=${tag})`, "gi"), "<\\/");
    return tag === "script" ? closed.replaceAll("<!--", "\\u003c!--") : closed;
  }

  function slotOf(frame, parent) {
    for (let slot = 0; slot < parent.length; slot++) if (parent[slot] === frame) return slot;
    return -1; // A frame in a shadow root has no slot, and is known by its address.
  }

  function leaveRoomFor(frame) {
    pieces.push(html);
    html = "";
    const name = frame.id || frame.name || "";
    frames.push({ slot: slotOf(frame.contentWindow, window), url: frame.src ?? "", name });
  }

  function writePart(element, tag, children) {
    html += `<${tag}${element ? attributes(element) : ""}>`;
    if (children) writeChildren(children, tag, 0, "");
  }

  function writeDocument() {
    const { documentElement: root, head, body } = document;
    const strays = !root ? [] : body ? [...root.children].filter((one) => one !== head && one !== body) : [];
    const content = [...(body ? shownChildren(body) : root && !head ? [root] : []), ...strays];
    if (framed) return writePart(body, "studio-frame", content);
    html += document.compatMode === "CSS1Compat" ? "<!DOCTYPE html>" : "";
    writePart(root, "html");
    writePart(head, "head", head ? shownChildren(head) : []);
    html += "</head>";
    writePart(body, "body", content);
  }

  const pathOf = (frame) => (frame === frame.parent ? [] : [...pathOf(frame.parent), slotOf(frame, frame.parent)]);

  // Later shots lack the elements with these ids of bridge.js. With null, they lack none.
  studio.leaveOut = (ids) => {
    omitted = ids && (omitted ?? new WeakSet());
    for (const element of ids?.map(studio.elementOf) ?? []) if (element) omitted.add(element);
  };

  // Later shots have this element without its content. It stays, so that its siblings keep their places.
  studio.blank = (element) => blanked.add(element);

  // This frame's shot. `stamping`, if given, names each element, and the name is written as its first attribute.
  studio.snapshot = (stamping) => {
    studio.beforeSnapshot?.();
    [html, pieces, frames, framed, stamp] = ["", [], [], window !== window.parent, stamping];
    writeDocument();
    const whole = [...pieces, html].map((piece) => piece.toWellFormed());
    html = pieces = null;
    return { url: location.href, path: pathOf(window), pieces: whole, frames };
  };
})();
