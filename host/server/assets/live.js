// Keeps the parts of a page that are marked `data-live` up to date. The page works without it.

const EVERY = 5000;
let shown = "";

async function refresh() {
  const live = document.querySelector("[data-live]");
  const isInUse = live?.contains(document.activeElement) || !getSelection()?.isCollapsed;
  if (!live || document.hidden || isInUse) return;
  const response = await fetch(location.href);
  if (!response.ok || shown === (shown = await response.text())) return;
  const fresh = new DOMParser().parseFromString(shown, "text/html").querySelector("[data-live]");
  // The page has become another, as the final's does when its entries are fixed and when it is over.
  if (!fresh || fresh.getAttribute("data-live") !== live.getAttribute("data-live")) return location.reload();
  const scrolled = live.querySelector(".scrolls")?.scrollLeft ?? 0;
  live.replaceWith(fresh);
  fresh.querySelector(".scrolls")?.scrollTo(scrolled, 0);
}

// If the server is restarting, the next try will find it.
setInterval(() => refresh().catch(() => {}), EVERY);
