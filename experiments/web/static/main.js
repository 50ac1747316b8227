// Ties forms, links and keys to the server. Templates opt in with data- attributes, and hold all the text.

import "./player.js";
import { send } from "./server.js";

const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

function submit(form, button) {
  const url = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname, location);
  const data = new FormData(form, button);
  if ((button?.getAttribute("formmethod") ?? form.getAttribute("method")) === "post") {
    send(form, url, { method: "POST", body: data });
  } else {
    url.search = new URLSearchParams(data);
    send(form, url);
  }
}

on("submit", "form:not([method=dialog])", (form, event) => {
  event.preventDefault();
  submit(form, event.submitter);
});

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

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, input[type=text]");
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !typing) {
    event.preventDefault();
    document.getElementById(event.shiftKey ? "redo" : "undo")?.click();
  }
});

const tabs = new BroadcastChannel("workshop");
tabs.onmessage = ({ data }) => {
  if (data === "opened") tabs.postMessage("already open");
  else if (!sessionStorage.toldOfTabs) {
    sessionStorage.toldOfTabs = "yes";
    document.getElementById("second-tab").hidden = false;
  }
};
tabs.postMessage("opened");
