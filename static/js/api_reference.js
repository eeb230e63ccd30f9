// Swagger UI comes with django-ninja. With no validator, it contacts nothing but this server.
// Its highlighter's colours are too faint, and being inline they yield to no style sheet.
SwaggerUIBundle({ dom_id: "#reference", url: "/api/v1/openapi.json", validatorUrl: null, syntaxHighlight: false });

// What it leaves unnamed or names wrongly, for screen readers. It draws these as they are opened.
const CORRECTIONS = {
  ".close-modal": { ariaLabel: "Close" },
  ".auth-btn-wrapper .auth": { ariaLabel: null },
  ".auth-container h6": { ariaLevel: "5" },
  ".body-param__text": { ariaLabel: "Request body" },
  ".examples-select-element": { ariaLabel: "Example" },
  ".copy-to-clipboard button": { ariaLabel: "Copy" },
  ".responses-table": { role: null },
};
const reference = document.getElementById("reference");
new MutationObserver(() => {
  for (const [selector, properties] of Object.entries(CORRECTIONS)) {
    for (const element of reference.querySelectorAll(selector)) Object.assign(element, properties);
  }
  for (const input of reference.querySelectorAll(".parameters input")) input.ariaLabel = input.placeholder;
}).observe(reference, { childList: true, subtree: true });

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();
