// What the pages do with scripts on: follow a run without reloading, and offer the browser's time zone.
"use strict";

const KEPT = new Set(["open"]); // Attributes that belong to the user, not to the server.

function kindOf(node) {
  return node instanceof Element ? `${node.tagName} ${node.id} ${node.getAttribute("name") ?? ""} ${node.classList[0] ?? ""}` : node.nodeName;
}

// Make `shown` equal to `fresh`, keeping the nodes that both have, and so their focus, scroll and typed text.
function morph(shown, fresh) {
  if (!(shown instanceof Element)) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (KEPT.has(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  let next = shown.firstChild;
  for (const child of [...fresh.childNodes]) {
    let twin = next;
    // Texts match only in place, so that no element is dropped to reach one.
    while (twin && child instanceof Element && kindOf(twin) !== kindOf(child)) twin = twin.nextSibling;
    if (!twin || kindOf(twin) !== kindOf(child)) {
      shown.insertBefore(child, next);
      continue;
    }
    while (next !== twin) next = removed(next);
    morph(twin, child);
    next = twin.nextSibling;
  }
  while (next) next = removed(next);
}

function removed(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

async function follow(main) {
  while (main.dataset.live) {
    await new Promise(resume => setTimeout(resume, main.dataset.live * 1000));
    const answer = document.hidden ? null : await fetch(location.href).catch(() => null);
    if (answer?.redirected) return location.reload();
    if (answer?.ok) morph(main, new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("main"));
  }
}

for (const input of document.querySelectorAll("[data-browser-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
follow(document.querySelector("main"));
