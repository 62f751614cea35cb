// A document's record: its attributes, and its events as a timeline.

import { badge, card, counted, element, note, table, written } from "./elements.js";
import { marked } from "./marks.js";

// Its digits are cut from the text, since a Date would move the time to the browser's zone.
function stamp({ value, grain }) {
  const length = { year: 4, quarter: 7, month: 7, week: 10, day: 10, second: 19 }[grain] ?? 16;
  return value.slice(0, length).replace("T", " ");
}

function when(time) {
  if (!time) return "No time";
  if (time.type === "value") return stamp(time);
  if (!time.to) return `From ${stamp(time.from)}`;
  return time.from ? `${stamp(time.from)} until ${stamp(time.to)}` : `Until ${stamp(time.to)}`;
}

const named = (entity) => (entity.additional_info ? entity.text : written(entity.value ?? entity.text).replace(/\s+/g, " "));

function eventItem({ topic, time, time_text: timeText, places, entities, sentence }, lang) {
  const inSentence = [...places, ...entities].map((e) => ({ ...e, start: e.start - sentence.start, end: e.end - sentence.start }));
  return element("li", { className: timeText ? "" : "follows" },
    element("p", { className: "when" }, when(time), Boolean(time && !timeText) && element("small", {}, " or later")),
    element("div", { className: "what" },
      (topic || places.length > 0) && element("p", { className: "heading" },
        topic && badge(topic, "good"),
        places.length > 0 && element("span", { className: "places", dir: "auto", lang }, [...new Set(places.map(named))].join(" · "))),
      element("p", { className: "quote", dir: "auto", lang }, marked(sentence.text, inSentence, []))));
}

export function recordView({ attributes, events, impossible_dates: impossible = [] }, lang) {
  const rows = Object.entries(attributes).map(([type, entities]) => [type, entities.map(named)]);
  return [
    card("timeline", "Timeline",
      events.length === 0 ? note("No events found.") : element("ol", {}, events.map((event) => eventItem(event, lang))),
      impossible.length > 0 && note(`No such date: ${impossible.map(({ text }) => text).join(", ")}.`)),
    card("attributes", "Attributes",
      rows.length === 0 ? note("None found.") : Object.assign(table(["Type", "Value"], rows), { lang })),
  ];
}

export const recordSummary = ({ events }) => `${counted(events.length, "event")} found.`;
