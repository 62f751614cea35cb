// A whole reply, for the eye and for a screen reader.

import { answerCard, queryCard, sentence } from "./answer.js";
import { counted, element, scroller } from "./elements.js";
import { textCard } from "./marks.js";
import { describeIntent, entitiesCard, intentsCard, linksCard, responseCard, responseText } from "./prediction.js";

// replyView lays a reply out. previous is the answer that was sent with its text, and
// choose is called with a value that the user picks.
export function replyView(reply, previous, lang, choose) {
  const followUp = isFollowUp(reply, previous);
  const words = followUp ? [] : reply.explanation?.words ?? [];
  // The words speak for the likeliest intent, which is not always the one chosen.
  const guess = reply.intent_ranking?.find(({ name }) => name !== "nlu_fallback")?.name;
  const wordsTitle = reply.intent.name === "nlu_fallback" ? "Words for the best guess" : "Deciding words";
  const column = (...cards) => element("div", { className: "column" }, cards);
  return [
    textCard(reply.text, reply.entities ?? [], words, wordsTitle, lang, guess),
    column(reply.answer && answerCard(reply.answer, lang, choose), responseCard(reply, lang), reply.answer && queryCard(reply.answer)),
    column(intentsCard(reply, followUp), entitiesCard(reply), linksCard(reply)),
    jsonView(reply),
  ];
}

export const jsonView = (reply) => element("details", {},
  element("summary", {}, "Reply as JSON"),
  scroller("JSON", element("pre", {}, JSON.stringify(reply, null, 2))));

// A follow-up has the previous intent for certain, whatever the ranking says.
function isFollowUp({ intent, intent_ranking: ranking }, previous) {
  const best = ranking?.[0];
  return intent.name === previous?.intent && intent.confidence === 1 && !(best?.name === intent.name && best.confidence === 1);
}

export function summary(reply) {
  const found = counted(reply.entities?.length ?? 0, "entity", "entities") + " found.";
  return [reply.answer && sentence(reply.answer), responseText(reply), describeIntent(reply), found].filter(Boolean).join("\n");
}
