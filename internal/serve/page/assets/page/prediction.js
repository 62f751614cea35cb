// What the model made of a text: intents, entities and a retrieval intent's response.

import { badge, card, code, element, note, percent, table, written } from "./elements.js";

const fallback = "nlu_fallback";
const shownIntents = 5;

const guesses = (reply) => (reply.intent_ranking ?? []).filter((intent) => intent.name !== fallback);

const hasParts = (reply) => reply.intents?.length > 1;

// describeIntent is the verdict in one sentence.
export function describeIntent(reply) {
  const named = (intent) => `${intent.name}, at ${percent(intent.confidence)}.`;
  if (reply.intent.name === null) return "";
  if (hasParts(reply)) return `The intents are ${reply.intents.map((part) => part.name).join(", ")}.`;
  if (reply.intent.name !== fallback) return `The intent is ${named(reply.intent)}`;
  const [best] = guesses(reply);
  return "The model does not know." + (best ? ` Its best guess is ${named(best)}` : "");
}

// intentsCard leaves the ranking out of a follow-up, where it is that of a bare value.
export function intentsCard(reply, followUp) {
  const chosen = reply.intent.name;
  if (chosen === null) return reply.intents?.length > 0 && card("intents", "Topics", partsTable(reply, "Sentence", "Topic"));
  if (followUp) {
    return card("intents", "Intent", bars([reply.intent], chosen), note("Carried over from the question before."));
  }
  const ranking = guesses(reply);
  const shown = ranking.filter((intent, i) => i < shownIntents || intent.name === chosen);
  const passedOver = chosen !== fallback && ranking[0]?.name !== chosen;
  return card("intents", "Intents",
    chosen === fallback && element("p", { id: "fallback" }, code(fallback), " ", describeIntent(reply)),
    hasParts(reply) && [partsTable(reply, "Part", "Intent"), note("The ranking is that of the longest part.")],
    bars(shown, chosen),
    passedOver && note("The names in the question fit this intent, and not the likeliest one."));
}

function partsTable({ text, intents }, ...titles) {
  const characters = [...text]; // offsets count code points
  return table([...titles, "Confidence"], intents.map(({ name, confidence, start, end, response }) =>
    [characters.slice(start, end).join(""), response?.intent_response_key ?? name, percent(confidence)]));
}

function bars(ranking, chosen) {
  return element("ol", { className: "bars" }, ranking.map(({ name, confidence }) => {
    const bar = element("span", { className: "bar" });
    bar.style.setProperty("--share", confidence);
    return element("li", { ariaCurrent: name === chosen ? "true" : null },
      element("span", { className: "name", dir: "auto" }, name),
      element("span", { className: "share" }, percent(confidence)),
      bar);
  }));
}

export function entitiesCard(reply) {
  const entities = reply.entities ?? [];
  if (entities.length === 0) return card("entities", "Entities", note("None found."));
  const value = (entity) => {
    const how = reply.answer?.links?.find((link) => link.start === entity.start)?.how ?? "exact";
    return element("span", {}, written(entity.value), how !== "exact" && [" ", badge(how)]);
  };
  const columns = Object.entries({ Type: "entity", Role: "role", Group: "group" })
    .filter(([, key]) => entities.some((entity) => entity[key]));
  return card("entities", "Entities", table(
    [...columns.map(([title]) => title), "Value"],
    entities.map((entity) => [...columns.map(([, key]) => entity[key] ?? ""), value(entity)])));
}

export function linksCard({ linked_entities: links }) {
  if (!links) return null;
  const facts = (link) => link.facts.map(({ property, value }) => `${property}: ${value}`).join("; ");
  return card("links", "Linked entities", links.length === 0
    ? note("None found.")
    : table(["Mention", "Entity", "Facts"], links.map((link) => [link.text, `${link.label} (${link.id})`, facts(link)])));
}

// responseText is the first wording of a retrieval intent's response, if it has one.
export const responseText = (reply) => selection(reply)?.response.responses?.[0]?.text;

const selection = (reply) =>
  reply.response_selector?.all_retrieval_intents.includes(reply.intent.name) ? reply.response_selector[reply.intent.name] : undefined;

export function responseCard(reply, lang) {
  if (!selection(reply)) return null;
  const { response, ranking } = selection(reply);
  const keys = ranking.slice(0, shownIntents).map((r) => ({ name: r.intent_response_key, confidence: r.confidence }));
  return card("response", "Response",
    responseText(reply)
      ? element("p", { className: "sentence", dir: "auto", lang }, written(responseText(reply)))
      : note("The training data has no text for ", code(response.utter_action), "."),
    bars(keys, response.intent_response_key));
}
