// Starts main.js, or says why it cannot. It is no module, so that an old browser can read it too.

{
  const NEEDED = "It needs Chrome 117, Firefox 121 or Safari 17.4, or a later one.";

  /** @param {string} reason */
  const refuse = (reason) => {
    const loading = document.getElementById("loading");
    if (!loading || loading.hidden) return;
    const words = document.createElement("p");
    words.className = "problem";
    words.textContent = `The workbench could not start. ${reason}`;
    loading.textContent = "";
    loading.appendChild(words);
  };

  if (location.protocol === "file:") {
    refuse("A browser will not run it from a file. Put this folder on a web server, or run `affray web`.");
  } else if (!("groupBy" in Map && CSS.supports("selector(:has(*))"))) {
    // Those are the newest features that it cannot do without.
    refuse(`This browser is too old. ${NEEDED}`);
  } else {
    const main = document.createElement("script");
    main.type = "module";
    main.src = "scripts/main.js";
    main.onerror = () => refuse("One of its scripts did not arrive. Check the connection, and reload.");
    addEventListener("error", (event) => refuse(event.message));
    document.head.appendChild(main);
  }
}
