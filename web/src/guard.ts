// Runs first, in any browser that runs scripts at all, and says why the page cannot work there if it cannot.
/* eslint-disable no-var */

(function () {
  var refusal = document.getElementById("refusal");
  var refuse = function (why: string) {
    if (refusal) refusal.textContent = why;
  };
  var isNewEnough =
    "WebAssembly" in window &&
    "DecompressionStream" in window &&
    CSS.supports("selector(:has(*))") &&
    CSS.supports("grid-template-columns", "subgrid");
  refuse(
    isNewEnough
      ? ""
      : "This browser is too old for Tossup, or has WebAssembly turned off. It needs Chrome or Edge 117, Safari 16.4 or Firefox 121.",
  );
  document.addEventListener("securitypolicyviolation", function (event) {
    if (!/^(script|worker)-src/.test(event.effectiveDirective) || event.disposition === "report") return;
    refuse("This site's security policy does not let Tossup run. Save the page, and open that file in a browser.");
  });
})();
