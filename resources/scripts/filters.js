// Tells the window when the user sets a drop-down or types into a search field, which may filter the list.
(() => {
  "use strict";
  const studio = globalThis.wrapperStudio;

  function tell(event) {
    const [field] = event.composedPath();
    const isSearch = field instanceof HTMLInputElement && ["text", "search"].includes(field.type);
    const isPrivate = field.form?.querySelector("[type=password]") || /name|code|cc-/.test(field.autocomplete ?? "");
    if (!event.isTrusted || isPrivate || !(isSearch || field instanceof HTMLSelectElement)) return;
    const label = field.ariaLabel || field.labels?.[0]?.firstChild?.textContent.trim() || field.placeholder || field.name;
    const text = isSearch ? field.value : field.value && field.selectedOptions[0].label;
    studio.send("filter", { id: studio.idOf(field), do: isSearch ? "type" : "choose", text, label: label.slice(0, 40) });
  }

  addEventListener("input", tell, { capture: true, passive: true });
})();
