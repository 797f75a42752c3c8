// Copy buttons, and a refresh that keeps the reader's place. The page is whole without it.
"use strict";
const REFRESH_MILLISECONDS = 15000;
const CONTROLS = "a, button, summary, input";
document.documentElement.classList.add("scripted");

document.addEventListener("click", async ({ target }) => {
  if (!target.matches(".copyable button")) return;
  const text = target.previousElementSibling;
  try {
    await navigator.clipboard.writeText(text.textContent);
    target.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard, except on loopback.
    getSelection().selectAllChildren(text);
    target.textContent = "Selected";
  }
});

// An element is known by the nearest id above it, and by its position under that id.
function placeOf(element, selector) {
  const section = element.closest("[id]");
  return [section.id, selector, [...section.querySelectorAll(selector)].indexOf(element)];
}

function elementAt([id, selector, position]) {
  return document.getElementById(id)?.querySelectorAll(selector)[position];
}

function replaceWith(fresh) {
  const live = document.getElementById("live");
  const open = [...live.querySelectorAll("details[open] > summary")].map((s) => placeOf(s, "summary"));
  const focus = live.contains(document.activeElement) && placeOf(document.activeElement, CONTROLS);
  const inView = [...live.querySelectorAll("main [id]")]
    .map((element) => [element.id, element.getBoundingClientRect()])
    .filter(([, box]) => scrollY && box.bottom > 0);
  live.replaceWith(fresh);
  for (const place of open) elementAt(place)?.parentElement.setAttribute("open", "");
  if (focus) elementAt(focus)?.focus({ preventScroll: true });
  const [id, box] = inView.find(([id]) => document.getElementById(id)) ?? [];
  if (id) scrollBy(0, document.getElementById(id).getBoundingClientRect().top - box.top);
}

async function refresh() {
  const offline = document.getElementById("offline");
  try {
    const answer = await fetch(location.pathname + location.search, { signal: AbortSignal.timeout(30000) });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const fresh = page.getElementById("live");
    offline.hidden = Boolean(fresh);
    const isBusy = document.activeElement.matches("input") || !getSelection().isCollapsed;
    if (!fresh || isBusy) return;
    document.title = page.title;
    replaceWith(fresh);
  } catch {
    offline.hidden = false;
  }
}

setInterval(() => document.hidden || refresh(), REFRESH_MILLISECONDS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
