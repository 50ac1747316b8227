// All talk with the server, which renders every screen whole. One request is out at a time: the user's next
// action if there is one, else a look at whether this screen has anything new.

import { morph } from "./morph.js";

const page = document.documentElement;
const waiting = new Map(); // by form or link: of several values of one slider, only the last is sent
const tabs = new BroadcastChannel("workshop");
let address = location.href; // the bar follows a little later: WebKit refuses to change it many times a second
let addressTimer;
let looking = new AbortController();
let acting = null; // the form or link whose request is out
let busy = false;
let failures = 0;
let proven = true; // that the port is still the workshop's
let inFront = true; // the tab that was used last
let lastNews = Date.now();

localStorage.root = page.dataset.root; // for door.html

export function send(source, url, options = {}) {
  waiting.delete(source);
  waiting.set(source, [url, options]);
  if (source.matches("[data-changes], [data-changes] *")) page.classList.add("stale");
  wake();
}

export const isOut = (source) => source === acting || waiting.has(source);
const idle = () => waiting.size === 0;

function wake() {
  lastNews = Date.now();
  looking.abort();
  run();
}

async function run() {
  if (busy) return;
  busy = true;
  while (waiting.size || !document.hidden) {
    try {
      if (!proven) await prove();
      await (waiting.size ? act() : look());
      failures = 0;
      document.getElementById("stopped").close();
    } catch (error) {
      if (error instanceof Lost) await lost();
      else if (error.name !== "AbortError") await pause(500, reportError(error));
    }
    acting = null;
  }
  busy = false;
}

class Lost extends Error {}

async function ask(url, options) {
  try {
    const response = await fetch(url, options);
    return { status: response.status, url: response.url, text: await response.text() };
  } catch (error) {
    throw error.name === "AbortError" ? error : new Lost();
  }
}

// Once the workshop has stopped, any account may take its port. It must not be sent the key.
async function prove() {
  const challenge = crypto.randomUUID();
  const signed = new TextEncoder().encode(`${page.dataset.root.slice(1)} ${challenge}`);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", signed));
  const { text } = await ask(`/proof?${challenge}`);
  proven = text === [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!proven) throw new Lost();
}

async function act() {
  const [source, [url, options]] = waiting.entries().next().value;
  waiting.delete((acting = source));
  const from = { referrer: address, referrerPolicy: "same-origin" };
  const answer = await ask(url, { ...options, ...from, headers: { "X-Action": "1" } });
  const refusal = document.getElementById("refusal");
  refusal.hidden = answer.status < 400;
  if (options.method) tabs.postMessage("changed");
  if (answer.status >= 400) {
    refusal.querySelector("div").innerHTML = answer.text;
    // What was typed stays, to be mended. A knob goes back to what is played.
    if (source.matches("[data-live][data-clears]")) source.reset();
    else source.classList.add("refused");
  } else if (new URL(answer.url).pathname !== location.pathname) {
    location.assign(answer.url);
    await pause(1000); // a second click would do it again
  } else {
    moveTo(answer.url);
    source.classList.remove("refused");
    show(answer.text);
    if (source.matches("[data-clears]") && idle()) source.reset();
    document.dispatchEvent(new CustomEvent("acted", { detail: source }));
  }
}

function moveTo(url) {
  const isFirst = !addressTimer;
  const follow = () => address === location.href || history.replaceState(null, "", address);
  address = url;
  addressTimer ??= setTimeout(() => follow((addressTimer = undefined)), 700);
  if (isFirst) follow();
}

// The tab in front looks often while news keeps coming. The others take turns, however many they are.
async function look() {
  const { signal } = (looking = new AbortController());
  const once = async () => {
    // While the figures are marked stale, any answer will do.
    const seen = page.matches(".stale") ? "" : document.getElementById("app").dataset.seen;
    const { status, text } = await ask(address, { headers: { "X-Seen": seen }, signal });
    if (status === 403) throw new Lost();
    if (status !== 204) show(text);
    if (status === 200) lastNews = Date.now();
    const rest = status >= 400 ? 2000 : inFront ? Math.min(20 + (Date.now() - lastNews) / 10, 700) : 250;
    await pause(rest, signal);
  };
  await (inFront ? once() : navigator.locks.request("look", { signal }, once));
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (fresh.documentElement.lang !== page.lang) return location.replace(address);
  morph(document.getElementById("app"), fresh.getElementById("app"), !idle());
  if (idle()) page.classList.remove("stale");
  document.dispatchEvent(new Event("shown"));
}

async function lost() {
  proven = false;
  page.classList.add("stale");
  for (const source of waiting.keys()) if (source.matches("[data-live][data-clears]")) source.reset();
  if (acting?.matches("[data-live][data-clears]")) acting.reset();
  waiting.clear();
  const dialog = document.getElementById("stopped");
  if (++failures > 1 && !dialog.open) dialog.showModal(); // leaving the page also cuts one request
  await pause(500);
}

const pause = (milliseconds, signal) =>
  new Promise((done) => {
    setTimeout(done, milliseconds);
    signal?.addEventListener("abort", done);
  });

function comeToFront() {
  tabs.postMessage("in front");
  if (!inFront) wake((inFront = true));
}

tabs.onmessage = ({ data }) => {
  if (data === "in front") inFront = false;
  if (data === "changed") page.classList.add("stale");
};
for (const type of ["pointerdown", "keydown", "input", "focus"]) addEventListener(type, comeToFront);

// A hidden tab does not look, so its figures are not to be trusted until it has asked again.
document.addEventListener("visibilitychange", () => {
  proven = false;
  page.classList.add("stale");
  if (!document.hidden) comeToFront();
  wake();
});
comeToFront();
run();
