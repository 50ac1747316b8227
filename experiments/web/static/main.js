// Ties forms, links and keys to the server. Templates opt in with data- attributes, and hold all the text.

import "./player.js";
import { isOut, send } from "./server.js";

const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

function submit(form, button) {
  const url = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname, location);
  const data = new FormData(form);
  if (button?.name) data.append(button.name, button.value);
  // A button's request is never replaced by what is typed after it, nor sent again while it is out.
  const source = button && !form.matches("[data-clears]") ? button : form;
  if (button && isOut(source) && !button.matches("[data-repeats]")) return;
  if ((button?.getAttribute("formmethod") ?? form.getAttribute("method")) === "post") {
    send(source, url, { method: "POST", body: data });
  } else {
    url.search = new URLSearchParams(data);
    send(source, url);
  }
}

on("submit", "form:not([method=dialog])", (form, event) => {
  event.preventDefault();
  submit(form, event.submitter);
});

// The second click of a double click, or a held key, would fall on whatever has taken the button's place.
const ONCE = "button:not([type=button], [data-repeats])";
on("click", ONCE, (_button, event) => event.detail > 1 && event.preventDefault());
on("keydown", `${ONCE}, input`, (_field, event) => event.repeat && event.key === "Enter" && event.preventDefault());

// A slider or a cell is sent as it changes. A number is sent once it is typed whole.
on("input", "form[data-live] :is(input:not([type=number]), select, textarea)", (field) => {
  if (field.dataset.fills) {
    field.form.elements[field.dataset.fills].value = field.value;
    if (field.matches("select")) field.selectedIndex = 0;
  }
  submit(field.form);
});
on("change", "form[data-live] input[type=number]", (field) => field.reportValidity() && submit(field.form));

// On a closed list, some browsers would take an arrow for a choice, and overwrite the cell.
on("keydown", "select[data-fills]", (list, event) => {
  if (!event.key.startsWith("Arrow") || !list.showPicker) return;
  event.preventDefault();
  list.showPicker();
});

on("click", "button[data-fills]", (button) => {
  const field = button.form.elements[button.dataset.fills];
  field.value = button.value;
  field.focus();
  submit(button.form);
});

on("click", "[data-copies]", async (button) => {
  await navigator.clipboard.writeText(button.dataset.copies);
  button.textContent = button.dataset.copied;
});

on("change", "[data-most-bytes]", (field) => {
  field.setCustomValidity(field.files[0]?.size > field.dataset.mostBytes ? field.dataset.tooLarge : "");
});

on("click", "[data-step]", (button) => {
  const field = button.parentElement.querySelector("input");
  const value = Number(field.value) + Number(button.dataset.step);
  field.value = Math.max(Number(value.toFixed(4)), field.min || -Infinity);
  submit(field.form);
});

on("click", "a[data-here]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  send(link, link.href);
});

on("click", "[data-dismiss]", (button) => (button.parentElement.hidden = true));

// A link or a button may lead to one control, which the screen marks.
function focusWanted() {
  const wanted = document.querySelector("[data-wanted]");
  wanted?.querySelector("input:not([type=hidden], [type=range]), select")?.focus({ preventScroll: true });
  wanted?.scrollIntoView({ block: "center" });
}
document.addEventListener("acted", ({ detail: source }) => source.matches("[data-leads]") && focusWanted());
focusWanted();

// In a box that holds typing, Ctrl-Z takes back that typing, and never a change.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  const field = event.target;
  if (field.matches("textarea, input[type=text]")) return;
  event.preventDefault();
  if (field.matches("input[type=number]") && (field.value !== field.defaultValue || field.validity.badInput)) {
    field.value = field.defaultValue;
  } else if (!event.repeat || !field.matches("input[type=number]")) {
    document.getElementById(event.shiftKey ? "redo" : "undo")?.click();
  }
});
