// Closes consent banners with the choice that accepts least, and keeps them out of snapshots.
//
// A banner starts from a text about cookies. Something near it must offer a choice, and the whole must float over the
// page, be named like a banner, or offer both to accept and to reject:
//
//   <div style="position: fixed"><p>We use cookies.</p>
//     <button>Accept all</button><button>Reject all</button></div>
(() => {
  "use strict";
  const studio = globalThis.wrapperStudio;
  const words = studio.consentWords;
  const CONTROLS = "button, a, [role=button], input[type=button], input[type=submit], [onclick]";
  const SWITCHED_ON = "input[type=checkbox]:checked:enabled, [role=switch][aria-checked=true]:not([aria-disabled=true])";
  const CONTENT = "main, [role=main], input[type=password], input[type=email], textarea";
  const LONGEST = { label: 60, banner: 8000, unnamedBanner: 2500, textAroundBanner: 200 };
  const MOST = { mentions: 200, presses: 3, pressesAtOneAddress: 4 };
  const MS = { pause: 100, toClose: 1500, reloadLoop: 10000, rescans: [500, 1500, 4000, 9000] };
  const PRESSES_KEY = "wrapperStudio.consent";

  const mentions = new Set(); // Elements whose own text is on the topic.
  const banners = new Set();
  const pressed = new Set();
  const labels = new Set(); // Of all the choices that banners offered.
  let timer = null;
  let inSettings = false;

  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const isPage = (element) => element.matches("html, body, main");
  const namesOf = (element) => ["id", "class", "data-testid", "data-role"].map((name) => element.getAttribute(name)).join(" ");
  const isNamed = (element) => !isPage(element) && words.bannerName.test(namesOf(element));

  function within(root, css) {
    const hosts = [root, ...root.querySelectorAll("*")].filter((one) => one.shadowRoot);
    return [...root.querySelectorAll(css), ...hosts.flatMap((host) => within(host.shadowRoot, css))];
  }

  function textOf(element) {
    const parts = element.shadowRoot ? [element, ...element.shadowRoot.children] : [element];
    return parts.map((part) => (part.localName === "style" ? "" : (part.innerText ?? ""))).join(" ");
  }

  function labelOf(control) {
    const label = textOf(control).trim() || control.value || control.ariaLabel || textOf(control.getRootNode().host ?? control);
    return String(label).replace(/\s+/g, " ").trim();
  }

  const leadsAway = (control) => /^(?!#|javascript:)./i.test(control.getAttribute("href") ?? "");

  // What the control says decides before what it is called. A link to another page only informs, unless it answers.
  function kindOf(control) {
    const label = labelOf(control);
    const isCategory = control.matches("[role=switch], [role=tab]") || (inSettings && control.hasAttribute("aria-expanded"));
    if (label.length > LONGEST.label || words.costsMoney.test(label) || isCategory) return null;
    const choices = Object.entries(words.choices);
    const [kind] = choices.find(([, { text }]) => text.test(label)) ?? choices.find(([, { name }]) => name.test(namesOf(control))) ?? [];
    const answers = (kind === "reject" || kind === "accept") && !control.target && control.origin === location.origin;
    return leadsAway(control) && !answers ? null : kind;
  }

  // The controls of each kind. Buttons come before links, which may be words in a sentence.
  function choicesIn(element) {
    const controls = within(element, CONTROLS).filter(isShown);
    return Object.groupBy(controls.sort((one, other) => leadsAway(one) - leadsAway(other)), (control) => kindOf(control) ?? "other");
  }

  function floats(element) {
    if (element === document.body) return window !== window.parent;
    return element.matches("dialog, [role$=dialog], [aria-modal=true]") || /fixed|sticky/.test(getComputedStyle(element).position);
  }

  // A quick test, which spares a page of recipes the search for choices.
  function mayBeAsking(mention) {
    for (let one = mention; one; one = parentOf(one)) if (isNamed(one) || floats(one)) return true;
    return words.purpose.test(mention.textContent);
  }

  // The nearest element around the mention that offers a choice. `tried` are those that other mentions have led to.
  function holderOf(mention, tried) {
    for (let holder = mention; holder && holder !== document.documentElement; holder = parentOf(holder)) {
      if (tried.has(holder)) return null;
      tried.add(holder);
      if (holder.querySelector(CONTENT) || textOf(holder).length > LONGEST.banner) return null;
      const { reject, save, accept, close, other } = choicesIn(holder);
      if (reject || save || accept || (close && floats(holder)) || (other && isNamed(holder) && floats(holder))) return holder;
    }
    return null;
  }

  // The holder, and the elements around it that add little text.
  function wrappersOf(holder) {
    const found = [];
    const longest = textOf(holder).length + LONGEST.textAroundBanner;
    for (let one = holder; one && one !== document.documentElement; one = parentOf(one)) {
      if (one.querySelector(CONTENT) || textOf(one).length > (isNamed(one) ? LONGEST.banner : longest)) break;
      found.push(one);
    }
    return found;
  }

  // A question about personal data alone may be an application's own, so it needs a banner's name or a way to refuse.
  function bannerAt(mention, tried) {
    const holder = isShown(mention) && mayBeAsking(mention) && holderOf(mention, tried);
    if (!holder || holder.closest("li, tr")) return null;
    const [text, around, { reject, accept }] = [textOf(holder), wrappersOf(holder), choicesIn(holder)];
    const [named, floating] = [around.findLast(isNamed), around.find(floats)];
    const [isOnCookies, hasPurpose] = [words.cookies.test(text), words.purpose.test(text)];
    if (named) return floating || (isOnCookies && hasPurpose) ? named : null;
    const isList = reject?.length > 2 || accept?.length > 2;
    if (isList || !hasPurpose || (text.length > LONGEST.unnamedBanner && !inSettings)) return null;
    if (floating) return isOnCookies || (reject && accept) ? floating : null;
    return isOnCookies && reject && accept && !holder.closest("article") ? holder : null;
  }

  // A site that reloads without keeping the answer would otherwise be answered for ever.
  function isLooping() {
    try {
      const earlier = JSON.parse(sessionStorage.getItem(PRESSES_KEY) ?? "[]");
      const recent = earlier.filter(({ url, time }) => url === location.href && Date.now() - time < MS.reloadLoop);
      sessionStorage.setItem(PRESSES_KEY, JSON.stringify([...recent, { url: location.href, time: Date.now() }]));
      return recent.length >= MOST.pressesAtOneAddress;
    } catch {
      return false; // A sandboxed frame has no storage.
    }
  }

  // Once the settings are open, accepting is no longer among the choices.
  function answer(banner) {
    const choices = choicesIn(banner);
    for (const control of Object.values(choices).flat()) labels.add(labelOf(control));
    const kinds = inSettings ? ["reject", "save"] : Object.keys(words.choices);
    const kind = kinds.find((one) => choices[one]);
    const control = choices[kind]?.[0];
    if (!control || pressed.has(control) || pressed.size >= MOST.presses || isLooping()) return;
    if (kind === "save") for (const toggle of within(banner, SWITCHED_ON)) toggle.click();
    pressed.add(control);
    inSettings = kind === "settings";
    if (!inSettings) studio.send("consent", { label: labelOf(control) });
    control.click();
    schedule();
  }

  function hideIfOpen(banner) {
    if (isPage(banner) || !isShown(banner)) return;
    if (banner instanceof HTMLDialogElement) banner.close();
    banner.style.setProperty("display", "none", "important");
  }

  function check() {
    clearTimeout(timer);
    timer = null;
    const [found, tried] = [new Set(), new Set()];
    for (const mention of mentions) {
      if (mention.isConnected) found.add(bannerAt(mention, tried));
      else mentions.delete(mention);
    }
    found.delete(null);
    for (const banner of found) {
      if (!banners.has(banner)) setTimeout(hideIfOpen, MS.toClose, banner);
      if (!banners.has(banner) || inSettings) answer(banner);
      banners.add(banner);
      if (!isPage(banner) || floats(banner)) studio.blank(banner);
    }
  }

  function schedule() {
    if (mentions.size) timer ??= setTimeout(check, MS.pause);
  }

  // A link such as "Cookie policy" is no mention. Of very many, the first and the last are kept, where banners are.
  function noteMention(text) {
    const element = text.parentElement ?? text.parentNode?.host;
    const isOnTopic = words.cookies.test(text.data) || words.privacy.test(text.data);
    if (!element || !isOnTopic || element.closest("script, style, noscript, a, button")) return;
    if (mentions.size >= MOST.mentions) mentions.delete([...mentions][MOST.mentions / 2]);
    mentions.add(element);
  }

  function scan(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = root; node; node = walker.nextNode()) {
      if (node instanceof Text) noteMention(node);
      else if (node.shadowRoot instanceof ShadowRoot) watch(node.shadowRoot);
    }
  }

  function notice(records) {
    for (const { addedNodes } of records) addedNodes.forEach(scan);
    schedule();
  }

  const observer = new MutationObserver(notice);

  function watch(root) {
    observer.observe(root, { subtree: true, childList: true, attributeFilter: ["class", "style", "hidden", "open"] });
    scan(root);
    schedule();
  }

  // No event tells that a shadow root was attached, hence the rescans.
  function begin() {
    watch(document);
    for (const ms of MS.rescans) setTimeout(watch, ms, document);
  }

  addEventListener("DOMContentLoaded", begin, { capture: true, once: true });
  for (const type of ["transitionend", "animationend"]) addEventListener(type, schedule, true);

  studio.beforeSnapshot = () => {
    for (const manager of document.querySelectorAll(words.managers)) studio.blank(manager);
    const records = observer.takeRecords();
    if (records.length) notice(records);
    if (timer !== null) check();
  };

  // Whether a recorded click was meant for a banner that has been answered already.
  studio.wasConsentChoice = (label, css) =>
    labels.has(label) || (Boolean(css) && [...banners].some((banner) => !isPage(banner) && within(banner, css).length > 0));
})();
