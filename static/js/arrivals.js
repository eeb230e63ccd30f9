// A new entry must be seen: the log jumps to it, or offers to if the reader has scrolled back.

const NEAR_THE_TOP = 250;
const log = document.querySelector("[data-follows]");
const offer = document.getElementById("arrivals");
const scroller = () => log.closest(".column, .phone .page") ?? document.scrollingElement;

function jump() {
  scroller().scrollTop = 0;
  offer.hidden = true;
}

export function watchArrival(insert) {
  const wasNear = scroller().scrollTop < NEAR_THE_TOP;
  insert();
  log.firstElementChild.dataset.arrived = "";
  if (wasNear) jump();
  else offer.hidden = false;
}

if (log) {
  offer.addEventListener("click", () => {
    jump();
    log.focus({ preventScroll: true });
  });
  addEventListener("scroll", () => (offer.hidden ||= scroller().scrollTop < NEAR_THE_TOP), true);
  document.body.addEventListener("saved", ({ detail }) => detail.control.closest("article") || jump());
}
