// Follows one log from a cursor. Whatever was missed, in sleep or offline, comes the same way.
import { watchArrival } from "./arrivals.js";
import { hush } from "./notices.js";
import { keepFocus, morph } from "./parts.js";
import { localiseTimes } from "./times.js";

const PING_MS = 15000;
const PATIENCE_MS = 4000;
const LONGEST_WAIT_MS = 5000;

const status = document.getElementById("live");
const log = document.querySelector("[data-follows]");
const door = status.dataset.door;
let cursor = Number(status.dataset.cursor);
let socket, retry, silence, failures = 0, isStale = false;

function show(state, text) {
  status.dataset.state = state;
  if (status.textContent !== text) status.textContent = text;
}

function position(after) {
  const top = log?.querySelector("article")?.id.replace("entry-", "") ?? "";
  return new URLSearchParams({ after, top });
}

function place({ id, html, new: isNew }) {
  const old = document.getElementById(id);
  // Off the log's page, a verdict that is now hidden may still stand as a notice.
  if (!html && !log) hush();
  if (!html) old?.remove();
  else if (old) morph(old, html.trim());
  else if (isNew && log) watchArrival(() => htmx.swap(log, html.trim(), { swapStyle: "afterbegin" }));
}

function take(frame) {
  keepFocus(log ?? document.querySelector("main"), () => {
    if (frame.whole !== undefined && log) htmx.swap(log, frame.whole, { swapStyle: "innerHTML" });
    frame.entries?.forEach(place);
  });
  status.dataset.cursor = cursor = frame.cursor;
  localiseTimes(document);
  isStale ||= frame.refresh;
  refreshIfStale();
  htmx.trigger(document.body, "news");
}

// A frame tells what changed since one cursor, so it is right only for a page at that cursor.
function hear(frame) {
  if (frame.after === cursor || (frame.whole !== undefined && frame.cursor >= cursor)) take(frame);
  else if (frame.cursor !== cursor) catchUp();
}

async function fetchNews(after) {
  try {
    const response = await fetch(`${door}news/?${position(after)}`, { headers: { "HX-Request": "true" } });
    if (response.ok) return await response.json();
    if ([401, 403, 404].includes(response.status)) location.reload();
  } catch {
    // The caller knows what to do without it.
  }
}

async function catchUp() {
  const after = cursor;
  const frame = await fetchNews(after);
  if (!frame) return socket && lose();
  if (cursor === after) take(frame);
  else if (frame.cursor > cursor) catchUp();
}

// The rest of the page is fetched apart from the log, and again at each sign of life if that fails.
function refreshIfStale() {
  if (!isStale) return;
  isStale = false;
  htmx.trigger(document.body, "refresh");
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful && detail.requestConfig.triggeringEvent?.type === "refresh") isStale = true;
});

function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${door}live/?${position(cursor)}`);
  silence = setTimeout(lose, 2 * PATIENCE_MS);
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    clearTimeout(silence);
    if ("cursor" in frame) hear(frame);
    if (frame.phones) show("live", `Live, ${frame.phones} phone${frame.phones === 1 ? "" : "s"}`);
    else if (frame.phones === 0 || status.dataset.state !== "live") show("live", "Live");
    refreshIfStale();
    failures = 0;
  };
}

function hangUp() {
  clearTimeout(retry);
  clearTimeout(silence);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

function lose() {
  hangUp();
  show("down", "Not live");
  // With jitter, so that a restarted server does not meet everyone at once.
  const wait = Math.min(LONGEST_WAIT_MS, 300 * 2 ** failures++) * (0.5 + Math.random());
  retry = setTimeout(connect, wait);
  if (navigator.onLine) catchUp();
}

function ping() {
  if (!socket) connect();
  else if (socket.readyState === WebSocket.OPEN) {
    clearTimeout(silence);
    silence = setTimeout(lose, PATIENCE_MS);
    socket.send("ping");
  }
}

setInterval(() => socket && ping(), PING_MS);
addEventListener("offline", lose);
addEventListener("online", ping);
document.addEventListener("visibilitychange", () => document.hidden || ping());

// A result must show even when the socket is down and the POST got through.
document.body.addEventListener("saved", ({ detail }) => {
  setTimeout(() => detail.cursor > cursor && catchUp(), status.dataset.state === "live" ? 400 : 0);
});

// The button goes when its entries come.
log?.addEventListener("click", ({ target }) => target.matches(".older") && log.focus({ preventScroll: true }));

// Older entries may have been corrected while they were on their way.
document.addEventListener("htmx:afterOnLoad", async ({ detail }) => {
  const readAt = Number(detail.xhr.getResponseHeader("Log-Cursor"));
  if (!detail.requestConfig.elt.matches(".older") || readAt >= cursor) return;
  const frame = await fetchNews(readAt);
  frame?.entries?.filter((entry) => !entry.new).forEach(place);
  localiseTimes(document);
});

// htmx starts then too, and would not hear of a refresh before.
document.addEventListener("DOMContentLoaded", connect);
