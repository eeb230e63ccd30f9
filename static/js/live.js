// Follows one log from a cursor. Whatever was missed, in sleep or offline, comes the same way.
import { morph } from "./parts.js";
import { localiseTimes } from "./times.js";

const PING_MS = 15000;
const PATIENCE_MS = 4000;
const LONGEST_WAIT_MS = 5000;

const status = document.getElementById("live");
const log = document.querySelector("[data-follows]");
const door = status.dataset.door;
let cursor = Number(status.dataset.cursor);
let socket, retry, silence, failures = 0;

function show(state, text) {
  status.dataset.state = state;
  if (status.textContent !== text) status.textContent = text;
}

function position(after = cursor) {
  const top = log?.querySelector("article")?.id.replace("entry-", "") ?? "";
  return new URLSearchParams({ after, top });
}

function place({ id, html, new: isNew }) {
  const old = document.getElementById(id);
  if (!html) old?.remove();
  else if (old) morph(old, html.trim());
  else if (isNew && log) {
    htmx.swap(log, html.trim(), { swapStyle: "afterbegin" });
    log.firstElementChild.dataset.arrived = "";
  }
}

function take(frame, evenIfSeen = false) {
  if (frame.whole === undefined && frame.cursor <= cursor && !evenIfSeen) return;
  if (frame.whole !== undefined && log) htmx.swap(log, frame.whole, { swapStyle: "innerHTML" });
  frame.entries?.forEach(place);
  status.dataset.cursor = cursor = frame.cursor;
  localiseTimes(document);
  if (frame.refresh) htmx.trigger(document.body, "refresh");
  htmx.trigger(document.body, "news");
}

async function fetchNews(after = cursor) {
  try {
    const response = await fetch(`${door}news/?${position(after)}`, { headers: { "HX-Request": "true" } });
    if (response.ok) {
      const frame = await response.json();
      take(frame, frame.cursor === cursor);
    } else if ([401, 403, 404].includes(response.status)) {
      location.reload();
    }
  } catch {
    // The status already says that the page is not live.
  }
}

function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${door}live/?${position()}`);
  silence = setTimeout(lose, 2 * PATIENCE_MS);
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    clearTimeout(silence);
    if ("cursor" in frame) take(frame);
    if (frame.phones) show("live", `Live, ${frame.phones} phone${frame.phones === 1 ? "" : "s"}`);
    else if (frame.phones === 0 || status.dataset.state !== "live") show("live", "Live");
    if (failures) htmx.trigger(document.body, "refresh");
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
  if (navigator.onLine) fetchNews();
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
  setTimeout(() => detail.cursor > cursor && fetchNews(), status.dataset.state === "live" ? 400 : 0);
});

// Older entries may have been corrected while they were on their way.
document.addEventListener("htmx:afterOnLoad", ({ detail }) => {
  const readAt = Number(detail.xhr.getResponseHeader("Log-Cursor"));
  if (detail.requestConfig.elt.matches(".older") && readAt < cursor) fetchNews(readAt);
});

connect();
