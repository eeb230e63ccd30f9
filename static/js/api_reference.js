// Swagger UI comes with django-ninja. With no validator, it contacts nothing but this server.
SwaggerUIBundle({ dom_id: "#reference", url: "/api/v1/openapi.json", validatorUrl: null });

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.onchange();
