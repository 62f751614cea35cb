version: "3.1"
rules:
  - rule: greet
    steps: [{intent: greet}, {action: utter_greet}]
  - rule: book
    steps: [{intent: book_trip}, {action: utter_booked}]
  - rule: answer
    steps: [{intent: faq}, {action: utter_faq}]
  - rule: fall back
    steps: [{intent: nlu_fallback}, {action: utter_rephrase}]
