// What a tool would change depends on every later entry, so it is fetched only while it shows.

function update() {
  for (const forecasts of document.querySelectorAll(".forecasts")) {
    if (forecasts.offsetParent) htmx.trigger(forecasts, "forecast");
    else forecasts.replaceChildren();
  }
}

document.addEventListener("click", ({ target }) => target.matches(".entry-menu") && setTimeout(update));
document.addEventListener("news", update);
