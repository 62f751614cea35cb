// The page's state: the token, the models and the question in flight.

import { call, forgetToken, hasToken, keepToken } from "./api.js";
import { choice, counted, element } from "./elements.js";
import { jsonView, replyView, summary } from "./reply.js";
import { recordSummary, recordView } from "./timeline.js";

const shownSamples = 3;

const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));

let models = [];
let model; // the chosen one of models
let firstSample = 0;
let previous; // the last answer, if it needs a value
let held; // the text that was refused for want of a token
let latest = new AbortController();

// request calls the server and gives undefined if it failed, or if a newer request took its place.
async function request(path, body) {
  abandon();
  const { signal } = (latest = new AbortController());
  ui.reply.ariaBusy = "true";
  try {
    const result = await call(path, body, signal);
    return signal.aborted ? undefined : result;
  } catch (failure) {
    if (!signal.aborted) fail(failure, body?.text);
  } finally {
    if (!signal.aborted) ui.reply.ariaBusy = null;
  }
}

function abandon() {
  latest.abort();
  ui.reply.ariaBusy = null;
  ui.error.textContent = ui.summary.textContent = "";
}

// show makes one of the page's three states visible, or none.
function show(state) {
  for (const section of [ui.unlock, ui.unloaded, ui.ask]) section.hidden = section !== state;
  ui.intro.hidden = state !== ui.ask || ui.reply.hasChildNodes();
  ui.picker.hidden = state !== ui.ask || models.length < 2;
  ui.about.hidden = state !== ui.ask;
  ui.retry.hidden = state === ui.ask || state === ui.unlock;
}

function fail({ status, message }, text) {
  ui.reply.replaceChildren();
  if (status === 401) {
    ui.error.textContent = hasToken() ? "The server did not accept that token." : "";
    forgetToken();
    held ??= text;
    show(ui.unlock);
    ui.token.focus();
  } else {
    ui.error.textContent = message;
    // The models may have changed since they were listed.
    ui.retry.hidden = text !== undefined && status !== 404 && status !== 503;
  }
}

async function loadModels() {
  const listed = await request("v1/models");
  if (!listed) return;
  models = listed.models;
  ui.reply.replaceChildren();
  if (models.length === 0) {
    show(ui.unloaded);
    ui.summary.textContent = "No model loaded.";
    return;
  }
  ui.model.replaceChildren(...models.map(({ name }) => element("option", { value: name }, name)));
  useModel(models.find(({ name }) => name === model?.name) ?? models.find((m) => m.default) ?? models[0]);
  field().focus();
  if (held) send(held);
  held = undefined;
}

function useModel(chosen) {
  abandon();
  if (chosen.id !== model?.id) [previous, ui.records.checked] = [undefined, Boolean(chosen.topics)];
  model = chosen;
  ui.model.value = model.name;
  ui.about.textContent = [
    models.length === 1 && model.name,
    model.recipe,
    model.intents?.length && counted(model.intents.length, "intent"),
    model.entities?.length && counted(model.entities.length, "entity type"),
  ].filter(Boolean).join(" · ");
  ui.send.textContent = model.questions ? "Ask" : "Parse";
  ui.prompt.textContent = ui.text.placeholder = model.questions ? "Ask a question" : "Type a text";
  ui.mode.hidden = model.questions > 0 || !model.entities?.length;
  useMode();
}

const field = () => (ui.records.checked ? ui.document : ui.text);

// useMode offers a line for a text, or a box for a document.
function useMode() {
  abandon();
  ui.text.hidden = ui.prompt.hidden = ui.records.checked;
  ui.document.hidden = !ui.records.checked;
  ui.intro.textContent = ui.records.checked
    ? "Send a document to see its attributes, and its events in time order."
    : "Send a text to see its intent, its entities and the words that decided.";
  ui.reply.replaceChildren();
  offerSamples(0);
  show(ui.ask);
}

function offerSamples(first) {
  const samples = model.samples ?? [];
  firstSample = first < samples.length ? first : 0;
  ui.samples.replaceChildren(...samples.slice(firstSample, firstSample + shownSamples).map((text) => choice(text, model.language, send)));
  ui.examples.hidden = samples.length === 0;
  ui.more.hidden = samples.length <= shownSamples;
}

async function send(text) {
  if (text.trim() === "") return;
  field().value = text;
  const asRecord = ui.records.checked;
  const reply = await (asRecord
    ? request("v1/records", { text, model: model.name })
    : request(model.questions ? "v1/ask" : "v1/parse", { text, model: model.name, explain: true, previous }));
  if (!reply) return;
  // The focus would be lost with the button that had it.
  if (ui.reply.contains(document.activeElement)) ui.reply.focus({ preventScroll: true });
  ui.reply.replaceChildren(...(asRecord ? [...recordView(reply, model.language), jsonView(reply)] : replyView(reply, previous, model.language, send)));
  ui.summary.textContent = asRecord ? recordSummary(reply) : summary(reply);
  previous = reply.answer?.needs && reply.answer;
  show(ui.ask);
  // On a phone the examples may fill the screen.
  if (ui.reply.getBoundingClientRect().top > 0.7 * innerHeight) ui.reply.scrollIntoView();
}

ui.ask.addEventListener("submit", (event) => {
  event.preventDefault();
  send(field().value);
});

// Enter confirms what an input method composes. Safari ends the composition first, and tells only by the key code.
ui.text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

ui.unlock.addEventListener("submit", (event) => {
  event.preventDefault();
  keepToken(ui.token.value.trim());
  ui.token.value = "";
  loadModels();
});

ui.model.addEventListener("change", () => useModel(models[ui.model.selectedIndex]));
ui.records.addEventListener("change", useMode);
ui.more.addEventListener("click", () => offerSamples(firstSample + shownSamples));
ui.retry.addEventListener("click", loadModels);

loadModels();
