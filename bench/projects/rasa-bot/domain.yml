version: "3.1"
intents: [greet, book_trip, faq]
entities: [city]
slots:
  city:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: city
responses:
  utter_greet:
    - text: Hello.
  utter_booked:
    - text: Booked to {city}.
  utter_rephrase:
    - text: Please say that another way.
  utter_faq/baggage:
    - text: A bag may weigh 23 kg.
  utter_faq/pets:
    - text: Small pets travel free.
