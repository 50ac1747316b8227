// Makes a live element match a freshly rendered one, so that focus, scrolling, typing and a held slider survive.

const isField = (node) => node.matches("input, select, textarea");
const sameKind = (a, b) => a.nodeName === b.nodeName && idOf(a) === idOf(b);
const idOf = (node) => node.getAttribute?.("id");
const rendered = (field) => (field.matches("input") ? [field.defaultValue, field.defaultChecked].join() : field.innerHTML);

export function morph(live, fresh, keepFields) {
  if (live.isEqualNode(fresh)) return;
  if (live.nodeType !== Node.ELEMENT_NODE) {
    live.nodeValue = fresh.nodeValue;
    return;
  }
  if (isField(live) && keepFields && live.type !== "hidden") return; // the hand is ahead of the server
  const changed = isField(live) && rendered(live) !== rendered(fresh);
  if (live.matches("details")) fresh.open = live.open;
  if (live.matches(".refused")) fresh.classList.add("refused");
  for (const { name } of [...live.attributes]) if (!fresh.hasAttribute(name)) live.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  morphChildren(live, fresh, keepFields);
  if (changed) showRendered(live);
}

function morphChildren(live, fresh, keepFields) {
  const staying = new Set([...fresh.children].map(idOf));
  for (const child of [...live.children]) if (idOf(child) && !staying.has(idOf(child))) child.remove();
  let next = live.firstChild;
  for (const child of [...fresh.childNodes]) {
    const known = idOf(child) && live.querySelector(`:scope > #${CSS.escape(idOf(child))}`);
    while (known && next && next !== known) next = dropped(next);
    if (next && sameKind(next, child)) {
      morph(next, child, keepFields);
      next = next.nextSibling;
    } else live.insertBefore(child, next);
  }
  while (next) next = dropped(next);
}

function dropped(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function showRendered(field) {
  if (field.matches("select")) for (const option of field.options) option.selected = option.defaultSelected;
  else if (field.matches("[type=checkbox], [type=radio]")) field.checked = field.defaultChecked;
  else if (field.value !== field.defaultValue) field.value = field.defaultValue;
}
