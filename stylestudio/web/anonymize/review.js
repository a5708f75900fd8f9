// Runs in each panel. Gradio supplies `element` and `trigger`.
const exported = () => element.querySelector("[data-export] .ss-post").textContent;

const send = (action, value, text = "") => trigger("click", { action, value, text });

// The editor is a dialog outside the panel, so that a redraw cannot wipe what is being typed.
const openEditor = (button) => {
  const index = Number(button.dataset.value);
  const dialog = document.createElement("dialog");
  dialog.className = "ss-editor";
  dialog.innerHTML = `<form method="dialog"><label>Edit sentence ${index + 1}
    <textarea rows="6" autocomplete="off" spellcheck="false" dir="auto"></textarea></label>
    <button class="ss-tool" value="save">Save the edit</button> <button class="ss-tool">Discard</button></form>`;
  const box = dialog.querySelector("textarea");
  box.value = button.parentElement.dataset.text;
  dialog.addEventListener("close", () => {
    if (dialog.returnValue === "save") send("edit", index, box.value);
    dialog.remove();
  });
  document.querySelector(".gradio-container").append(dialog);
  dialog.showModal();
};

// A blob, since a data: address would put the text itself into the browser's list of downloads.
const download = () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([exported()], { type: "text/plain;charset=utf-8" }));
  link.download = "document.txt";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
};

const copy = async (button) => {
  try {
    await navigator.clipboard.writeText(exported());
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy the text"), 1500);
  } catch {
    getSelection().selectAllChildren(element.querySelector("[data-export]")); // No clipboard over plain HTTP.
  }
};

element.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  if (!button) return;
  const local = { open: openEditor, download, copy }[button.dataset.do];
  if (local) return local(button);
  if (button.dataset.do === "page") element.scrollIntoView();
  send(button.dataset.do, Number(button.dataset.value));
});
