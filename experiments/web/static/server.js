// All talk with the server, which renders every screen whole. One request is out at a time: the user's next
// action if there is one, else a question that the server answers when this screen has something new.

import { morph } from "./morph.js";

const page = document.documentElement;
const waiting = new Map(); // by form or link: of several values of one slider, only the last is sent
let listening = new AbortController();
let busy = false;
let failures = 0;
let proven = true; // that the port is still the workshop's

localStorage.root = page.dataset.root; // for door.html

export function send(source, url, options = {}) {
  waiting.delete(source);
  waiting.set(source, [url, options]);
  page.classList.toggle("stale", source.matches("[data-changes], [data-changes] *") || page.matches(".stale"));
  listening.abort();
  run();
}

export const idle = () => waiting.size === 0;

async function run() {
  if (busy) return;
  busy = true;
  while (waiting.size || !document.hidden) {
    try {
      if (!proven) await prove();
      await (waiting.size ? act() : listen());
      failures = 0;
      document.getElementById("stopped").close();
    } catch (error) {
      if (error.name !== "AbortError") await lost();
    }
  }
  busy = false;
}

// Once the workshop has stopped, any account may take its port. It must not be sent the key.
async function prove() {
  const challenge = crypto.randomUUID();
  const signed = new TextEncoder().encode(`${page.dataset.root.slice(1)} ${challenge}`);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", signed));
  const proof = await (await fetch(`/proof?${challenge}`)).text();
  proven = proof === [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!proven) throw new Error("another server");
}

async function act() {
  const [source, [url, options]] = waiting.entries().next().value;
  waiting.delete(source);
  const response = await fetch(url, { ...options, headers: { "X-Action": "1" }, referrerPolicy: "same-origin" });
  const refusal = document.getElementById("refusal");
  if (!response.ok) {
    refusal.querySelector("div").innerHTML = await response.text();
    if (source.matches("[data-live]")) source.reset();
  } else if (new URL(response.url).pathname !== location.pathname) {
    location.assign(response.url);
  } else {
    history.replaceState(null, "", response.url);
    show(await response.text());
    if (source.matches("[data-clears]") && idle()) source.reset();
  }
  refusal.hidden = response.ok;
}

async function listen() {
  listening = new AbortController();
  // While the figures are marked stale, any answer will do.
  const seen = page.matches(".stale") ? "" : document.getElementById("app").dataset.seen;
  const response = await fetch(location.href, { headers: { "X-Seen": seen }, signal: listening.signal });
  if (response.status !== 204) show(await response.text());
  if (!response.ok) await pause(2000);
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (fresh.documentElement.lang !== page.lang) return location.reload();
  morph(document.getElementById("app"), fresh.getElementById("app"), !idle());
  if (idle()) page.classList.remove("stale");
  document.dispatchEvent(new Event("shown"));
}

async function lost() {
  proven = false;
  page.classList.add("stale");
  waiting.clear();
  for (const form of document.querySelectorAll("form[data-changes]")) form.reset();
  const dialog = document.getElementById("stopped");
  if (++failures > 1 && !dialog.open) dialog.showModal(); // leaving the page also cuts one request
  await pause(500);
}

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

// A hidden tab does not listen, so its figures are not to be trusted until it has asked again.
document.addEventListener("visibilitychange", () => {
  proven = false;
  page.classList.add("stale");
  listening.abort();
  run();
});
run();
