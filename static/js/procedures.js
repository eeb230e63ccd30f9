// An editor shows only the fields of the chosen procedure.

function showChosen() {
  for (const part of document.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.split(" ").includes(part.closest("form").elements.kind.value);
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.name === "kind") showChosen();
});

// After Back, a browser restores the choice without an event.
addEventListener("pageshow", () => setTimeout(showChosen));
showChosen();
