// The command that asks what if a roll or a choice had gone otherwise.

function whatIfFor({ command }) {
  const [code, button] = [html("code", "", command), html("button", "action-button", "Copy")];
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      // Without a clipboard, the reader can still copy what is selected.
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
  });
  return html("div", "whatif",
    html("div", "command", code, button),
    html("p", "aside", "Change the value after ", html("code", "", "--set"), " to see how the fight would have gone."));
}
