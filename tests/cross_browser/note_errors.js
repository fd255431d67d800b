// WebKit's driver cannot read the console, so each page notes its own errors for the test.
{
  const storage = sessionStorage;
  const note = (text) => (storage.errors += `${location.pathname}: ${text}\n`);
  storage.errors ??= "";
  addEventListener("error", (event) => note(event.message ?? `${event.target.outerHTML} did not load`), true);
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(`CSP violation: ${event.violatedDirective}`));
  console.error = note;
}
