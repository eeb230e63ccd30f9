// The table screen's controls. They hold the Referee's choices; the server says what follows.

const form = document.getElementById("roll");
const refresh = () => htmx.trigger(document.body, "refresh");
const stateOf = (control) => (control.matches("[type=radio], [type=checkbox]") ? control.checked : control.value);
const choices = () => [...form.elements].filter((control) => control.name && control.name !== "task");

function clear(control) {
  if (control.matches("select")) control.selectedIndex = 0;
  else if (control.matches("[type=radio], [type=checkbox]")) control.checked = control.defaultChecked;
  else control.value = "";
}

document.addEventListener("input", ({ target }) => {
  if (target.form !== form || target.name.startsWith("face-")) return;
  if (target.name === "task") {
    choices().forEach(clear);
    document.querySelector(".panel .more[open]")?.removeAttribute("open");
  }
  if (target.type === "radio") target.closest(".chips")?.querySelectorAll(".other").forEach(clear);
  refresh();
});

let sent = new Map();
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt !== form && detail.elt.form !== form) return;
  for (const [name, value] of [...detail.formData]) if (value === "") detail.formData.delete(name);
  if (detail.verb === "post") sent = new Map(choices().map((control) => [control, stateOf(control)]));
});

// Nothing carries over to the next roll, but what was typed for another seat, or since, stays.
document.body.addEventListener("saved", ({ detail: { control: button } }) => {
  if (button.form !== form) return;
  const row = button.closest("tr");
  const spent = [...sent].filter(([control, state]) => {
    const isAnothers = row && control.closest("tr") !== row && control.closest("tr")?.querySelector("button");
    const isTypedAhead = isAnothers && control.name.startsWith("face-");
    return state === stateOf(control) && !isTypedAhead && !control.closest("[data-keep]");
  });
  const before = [...new FormData(form)].join();
  spent.forEach(([control]) => clear(control));
  if (before !== [...new FormData(form)].join()) refresh();
});

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || target.form !== form || !target.matches("input")) return;
  event.preventDefault();
  const ticked = document.querySelector("[name=pick]:checked") && document.getElementById("roll-group");
  // A roll empties its boxes, so a second Enter finds nothing to roll.
  if (!target.value && !ticked) return;
  if (target.name.startsWith("face-")) (ticked || target.closest("tr").querySelector("button"))?.click();
  else if (target.name.startsWith("npc_")) document.getElementById("roll-npc").click();
});

document.addEventListener("click", ({ target }) => {
  const { append, choose, for: character } = target.closest("button")?.dataset ?? {};
  if (append) {
    const modifiers = document.getElementById("modifiers");
    modifiers.value = `${modifiers.value.trim()} ${append} `.trimStart();
    if (matchMedia("(pointer: fine)").matches) modifiers.focus();
    refresh();
  } else if (choose) {
    document.getElementById(`task-${choose}`)?.click();
    document.querySelector(`[data-character="${character}"]:not(:checked)`)?.click();
  }
});
