// Brings part of a page up to date without disturbing what the user is doing in it.

const USERS_OWN = new Set(["checked", "selected", "open", "aria-expanded"]);
const TYPED_IN = "textarea, input:not([type=hidden], [type=radio], [type=checkbox])";

export function morph(old, fresh) {
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeNodeMorphed: (node, next) => !(node.matches?.("[data-own]") && next.matches?.("[data-own]")),
      beforeAttributeUpdated: (name, node) => !USERS_OWN.has(name) && !(name === "value" && node.matches(TYPED_IN)),
    },
  });
  htmx.process(old);
}

// hx-swap="parts": each [data-part] in the response is morphed over the one with its id.
htmx.defineExtension("parts", {
  isInlineSwap: (style) => style === "parts",
  handleSwap(style, target, response) {
    if (style !== "parts") return false;
    for (const fresh of response.querySelectorAll("[data-part]")) {
      const old = document.getElementById(fresh.id);
      if (old) morph(old, fresh);
    }
    return [];
  },
});

// A search box may have changed the address since the page was drawn.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.matches("[data-refreshes-page]")) detail.path = location.href;
});
